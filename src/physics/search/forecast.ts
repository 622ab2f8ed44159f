import { DYNAMIC } from '../../components/rigid-body';
import { TICK_SECONDS } from '../../ecs';
import type { Entity } from '../../ecs';
import type { Bodies } from '../bodies';
import { DragLaw } from '../flight/drag';
import { buildTree } from './build-tree';
import { IdList } from './id-list';
import { SLICE } from './job';
import type { Job } from './job';
import { SphereTree } from './sphere-tree';
import { GROWTH, RADIUS, ROW, VELOCITY } from './spheres';
import { marginOf } from './sweep';
import { findPairs } from './tree-pairs';

/** Longer saves building, but leaves more time for bodies to stray. Measured on the belt. */
export const FORECAST_TICKS = 60;
const LIFETIME = FORECAST_TICKS * TICK_SECONDS;

/** How far from its forecast a body may be, and may drift in each second, in margins. */
const SLACK = 3;

const law = new DragLaw();

/** What a forecast reads while it is being made, which takes many ticks. */
export interface Outlook {
  readonly bodies: Bodies;
  readonly tick: number;
  isBody(entity: Entity): boolean;
  /** True if the body leans on another, so that its force says nothing about its path. */
  isSupported(body: Entity): boolean;
}

/** Where every body is expected to be during a span of ticks, and which pairs may then meet. */
export class Forecast {
  /** A body's row is its id. */
  readonly tree = new SphereTree();
  readonly pairs = new IdList();
  firstTick = 0;

  *prepare(outlook: Outlook, firstTick: number): Job {
    const { tree } = this;
    const rowCount = (outlook.bodies.all.at(-1) ?? 0) + 1;
    this.firstTick = firstTick;
    this.pairs.length = 0;
    tree.reset(rowCount);
    tree.spheres.fill(0);

    for (let first = 0; first < rowCount; first += SLICE / 4) {
      this.predictSome(outlook, first, Math.min(rowCount, first + SLICE / 4));
      yield;
    }
    yield* buildTree(tree, LIFETIME);
    yield* findPairs(tree, LIFETIME, this.pairs);
  }

  /** True if the forecast holds a body's sweep (row 0) now, and would if the body coasted on. */
  covers(body: Entity, sweep: Float64Array): boolean {
    const { spheres, age } = this.tree;
    const at = ROW * body;
    if (at >= spheres.length) return false;

    let offset = 0;
    let drift = 0;
    for (let axis = 0; axis < 3; axis++) {
      const velocity = spheres[at + VELOCITY + axis];
      const away = sweep[axis] - (spheres[at + axis] + velocity * age);
      const faster = sweep[VELOCITY + axis] - velocity;
      offset += away * away;
      drift += faster * faster;
    }
    const room = spheres[at + RADIUS] + spheres[at + GROWTH] * age - sweep[RADIUS];
    const spareSpeed = spheres[at + GROWTH] - sweep[GROWTH];
    return room > 0 && offset <= room * room && spareSpeed >= 0 && drift <= spareSpeed * spareSpeed;
  }

  private predictSome(outlook: Outlook, first: Entity, end: Entity): void {
    for (let body = first; body < end; body++) {
      if (outlook.isBody(body)) this.predict(outlook, body);
    }
  }

  /** Takes the tangent to the body's path in the middle of the span, with room for the bend. */
  private predict(outlook: Outlook, body: Entity): void {
    const { position, velocity, force, mass, type, drag } = outlook.bodies.motion;
    const { spheres, rows } = this.tree;
    const isFree = type[body] === DYNAMIC && !outlook.isSupported(body);
    const slowing = isFree ? drag[body] : 0;
    law.over((this.firstTick - outlook.tick) * TICK_SECONDS + LIFETIME / 2, slowing);

    let bend = 0;
    for (let axis = 0; axis < 3; axis++) {
      const i = 3 * body + axis;
      const gain = isFree ? force[i] / mass[body] : 0;
      const midSpeed = velocity[i] * law.decay + gain * law.coast;
      const midPosition = position[i] + velocity[i] * law.coast + gain * law.push;
      spheres[ROW * body + axis] = midPosition - (midSpeed * LIFETIME) / 2;
      spheres[ROW * body + VELOCITY + axis] = midSpeed;
      bend += Math.abs(gain - slowing * midSpeed);
    }

    const reach = outlook.bodies.reachOf(body);
    const slack = SLACK * marginOf(reach);
    spheres[ROW * body + RADIUS] = reach + slack + (bend * LIFETIME * LIFETIME) / 8;
    spheres[ROW * body + GROWTH] = slack + (bend * LIFETIME) / 2;
    rows.push(body);
  }
}
