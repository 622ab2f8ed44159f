import { TICK_SECONDS } from '../../ecs';
import type { Bodies } from '../bodies';
import { IdList } from '../id-list';
import { buildTree } from './build-tree';
import { finish } from './job';
import { SphereTree } from './sphere-tree';
import { enclose, GROWTH, NEWBORN, RADIUS, ROW, VELOCITY } from './spheres';
import type { Trace } from './spheres';
import { writeSweep } from './sweep';

/** Some bodies that have no forecast, as spheres that hold them for one tick. */
export class Swarm {
  readonly ids = new IdList();
  /** One sphere that holds all of theirs. */
  readonly bounds = new Float64Array(ROW);

  private readonly spheres = new SphereTree();
  private isPlanted = false;

  /** A row is an index into `ids`. It is built only if something asks for it. */
  get tree(): SphereTree {
    if (!this.isPlanted) finish(buildTree(this.spheres, TICK_SECONDS));
    this.isPlanted = true;
    return this.spheres;
  }

  /** Takes the spheres from the columns, which are at the start of the tick or else at its end. */
  read(bodies: Bodies, isAtEnd: boolean): void {
    const { items, length } = this.ids;
    this.spheres.reset(length);
    const { spheres, rows } = this.spheres;
    for (let row = 0; row < length; row++) {
      writeSweep(spheres, row, bodies, items[row]);
      rows.push(row);
      if (!isAtEnd) continue;
      for (let i = ROW * row; i < ROW * row + 3; i++)
        spheres[i] -= spheres[i + VELOCITY] * TICK_SECONDS;
    }
    enclose(this.bounds, spheres, length);
    this.isPlanted = false;
  }

  /** Adds to `out` the bodies whose spheres the trace touches. */
  findAlong(trace: Trace, out: IdList): void {
    // One body's NaN must not hide the others.
    const isBounded = this.bounds[RADIUS] + this.bounds[GROWTH] < Infinity;
    if (isBounded && !trace.touches(this.bounds, 0, NEWBORN)) return;

    const first = out.length;
    this.tree.findAlong(trace, out);
    for (let i = first; i < out.length; i++) out.items[i] = this.ids.items[out.items[i]];
  }
}
