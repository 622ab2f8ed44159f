/**
 * The processor's part of drawing entities. It needs no pixi, so tests and benchmarks can run it.
 */
import { Renderable } from '../../components/renderable';
import { Transform } from '../../components/transform';
import type { Entity, World } from '../../ecs';
import { cull, POINT_ROW, SEEN, SEEN_ROW } from './cull';
import { DETAIL_PIXELS, detailLevelOf, MOST_POINT_PIXELS } from './detail-levels';
import { LOOK, Looks } from './looks';
import type { Poses } from './looks';
import type { MeshOutline } from './mesh-outline';
import { Rows } from './rows';
import { Vantage } from './vantage';
import type { Viewpoint } from './vantage';

/** What stands still has rows of its own, which need no upload when they come out the same. */
export interface Batch {
  readonly moving: Rows;
  readonly still: Rows;
}

/** `a_Place` is the offset from the vantage, then the scale. */
const MESH_ROW = { a_Place: 4, a_Tint: 3, a_Rotation: 4 };

/** Entities to cull at a time: few enough that what was read is still in the cache to fill rows. */
const SLICE = 1024;

/**
 * Sorts the entities in view into rows: a batch for each mesh and level of detail, and one of
 * points.
 */
export class InstanceBatches {
  /** By mesh, then level of detail. */
  readonly meshes: readonly (readonly Batch[])[];
  readonly points = createBatch(POINT_ROW);
  /** What the rows are measured from. Set by `fill`. */
  vantage!: Vantage;

  private readonly allRows: Rows[];
  private readonly seen = new Rows(SEEN_ROW);
  private looks!: Looks;

  constructor(private readonly outlines: readonly MeshOutline[]) {
    this.meshes = outlines.map(() => DETAIL_PIXELS.map(() => createBatch(MESH_ROW)));
    this.allRows = [this.points, ...this.meshes.flat()].flatMap(({ moving, still }) => [
      moving,
      still,
    ]);
  }

  get count(): number {
    return this.allRows.reduce((sum, rows) => sum + rows.count, 0);
  }

  /** `hidden` lists entities to leave out. */
  fill(world: World, viewpoint: Viewpoint, blend: number, hidden: readonly Entity[] = []): void {
    if (!this.vantage?.holdsFor(viewpoint)) this.vantage = new Vantage(viewpoint);
    for (const rows of this.allRows) rows.clear();
    if (this.looks?.world !== world) this.looks = new Looks(world, this.outlines);
    this.looks.update(hidden);
    const out = { points: this.points.moving, seen: this.seen };
    const entities = world.query(Renderable, Transform);
    for (let first = 0; first < entities.length; first += SLICE) {
      this.seen.clear();
      cull(entities.subarray(first, first + SLICE), this.looks, this.vantage, blend, out);
      this.addSeen(blend);
    }
  }

  private addSeen(blend: number): void {
    const { data: seen, count, stride } = this.seen;
    const { poses, columns, rows: looks } = this.looks;
    const { scale } = poses;
    const { mesh, tint } = columns;

    for (let at = 0; at < count * stride; at += stride) {
      const pixels = seen[at + SEEN.pixels];
      const entity = seen[at + SEEN.entity] | 0;
      const isPoint = pixels < MOST_POINT_PIXELS;
      const batch = isPoint ? this.points : this.meshes[mesh[entity]][detailLevelOf(pixels)];
      const hasMoved = seen[at + SEEN.hasMoved] === 1 || (!isPoint && hasTurned(poses, entity));
      const rows = hasMoved ? batch.moving : batch.still;
      const start = rows.add();
      const { data } = rows;
      data[start] = seen[at];
      data[start + 1] = seen[at + 1];
      data[start + 2] = seen[at + 2];
      if (isPoint) {
        for (let part = 0; part < LOOK; part++)
          data[start + 3 + part] = looks[LOOK * entity + part];
        continue;
      }

      data[start + 3] = scale[entity];
      data[start + 4] = tint[3 * entity];
      data[start + 5] = tint[3 * entity + 1];
      data[start + 6] = tint[3 * entity + 2];
      writeRotation(data, start + 7, poses, entity, blend);
    }
  }
}

function createBatch(layout: Rows['layout']): Batch {
  return { moving: new Rows(layout), still: new Rows(layout) };
}

function hasTurned({ rotation, previousRotation }: Poses, entity: Entity): boolean {
  for (let at = 4 * entity; at < 4 * entity + 4; at++) {
    if (rotation[at] !== previousRotation[at]) return true;
  }
  return false;
}

/** Blends the short way round. The shader normalises the result. */
function writeRotation(
  data: Float32Array,
  start: number,
  poses: Poses,
  entity: Entity,
  blend: number,
): void {
  const { rotation: to, previousRotation: from } = poses;
  const at = 4 * entity;
  const agreement =
    from[at] * to[at] +
    from[at + 1] * to[at + 1] +
    from[at + 2] * to[at + 2] +
    from[at + 3] * to[at + 3];
  const keep = 1 - blend;
  const take = agreement < 0 ? -blend : blend;
  data[start] = from[at] * keep + to[at] * take;
  data[start + 1] = from[at + 1] * keep + to[at + 1] * take;
  data[start + 2] = from[at + 2] * keep + to[at + 2] * take;
  data[start + 3] = from[at + 3] * keep + to[at + 3] * take;
}
