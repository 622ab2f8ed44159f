import { DYNAMIC } from '../../components/rigid-body';
import { TICK_SECONDS } from '../../ecs';
import type { Entity } from '../../ecs';
import { placeOf } from '../../ecs/query';
import type { Bodies } from '../bodies';
import { DragLaw } from '../flight/drag';
import { buildTree } from './build-tree';
import { IdList } from './id-list';
import { SLICE } from './job';
import type { Job } from './job';
import { SphereTree } from './sphere-tree';
import { GROWTH, RADIUS, ROW, Trace, VELOCITY } from './spheres';
import { marginOf } from './sweep';
import { findPairs } from './tree-pairs';

/** Longer saves building, but leaves more time for bodies to stray. Measured on the belt. */
export const FORECAST_TICKS = 120;
const LIFETIME = FORECAST_TICKS * TICK_SECONDS;

/** In margins: how far from its forecast a body may be, and how far it may drift in a second. */
const SLACK = 1;
const DRIFT = 0.5;

/** A path that bends by more than this many times the body's size would be paired with too much. */
const MAX_BEND = 32;

const trace = new Trace();
const law = new DragLaw();

/** What a forecast reads while it is being made, which takes many ticks. */
export interface Outlook {
  readonly bodies: Bodies;
  readonly tick: number;
  /** True if a controller drives the body, so that it is not worth forecasting. */
  isSteered(body: Entity): boolean;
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

  /**
   * Lists the bodies that are outside their forecast, or would leave it if they coasted on.
   * This runs for every body in every tick, so it is `writeSweep` and its test written out.
   */
  findStrays(bodies: Bodies, strays: IdList): void {
    const { spheres, age } = this.tree;
    const { all, model, reaches } = bodies;
    const { position, velocity, scale, force, mass, drag } = bodies.motion;

    for (let index = 0; index < all.length; index++) {
      const body = all[index] | 0;
      const at = ROW * body;
      if (at >= spheres.length) {
        strays.push(body);
        continue;
      }

      const x = 3 * body;
      const y = x + 1;
      const z = x + 2;
      const awayX = position[x] - (spheres[at] + spheres[at + VELOCITY] * age);
      const awayY = position[y] - (spheres[at + 1] + spheres[at + VELOCITY + 1] * age);
      const awayZ = position[z] - (spheres[at + 2] + spheres[at + VELOCITY + 2] * age);
      const reach = reaches[model[body]] * scale[body];
      const room = spheres[at + RADIUS] + spheres[at + GROWTH] * age - reach - marginOf(reach);

      const fasterX = velocity[x] - spheres[at + VELOCITY];
      const fasterY = velocity[y] - spheres[at + VELOCITY + 1];
      const fasterZ = velocity[z] - spheres[at + VELOCITY + 2];
      const push = Math.abs(force[x]) + Math.abs(force[y]) + Math.abs(force[z]);
      let leeway = spheres[at + GROWTH];
      if (push !== 0) leeway -= (push / mass[body]) * TICK_SECONDS;
      if (drag[body] !== 0) {
        const speed = Math.abs(velocity[x]) + Math.abs(velocity[y]) + Math.abs(velocity[z]);
        leeway -= drag[body] * speed * TICK_SECONDS;
      }

      const isOnCourse =
        room > 0 &&
        awayX * awayX + awayY * awayY + awayZ * awayZ <= room * room &&
        leeway >= 0 &&
        fasterX * fasterX + fasterY * fasterY + fasterZ * fasterZ <= leeway * leeway;
      if (!isOnCourse) strays.push(body);
    }
  }

  /** True if the two bodies' forecasts touch during the present tick. */
  areNear(a: Entity, b: Entity): boolean {
    const { tree } = this;
    return trace.follow(tree.spheres, a, tree, TICK_SECONDS).touches(tree.spheres, b, tree);
  }

  private predictSome(outlook: Outlook, first: Entity, end: Entity): void {
    const { all } = outlook.bodies;
    let index = placeOf(first, all, all.length);
    while (index < all.length && all[index] < end) this.predict(outlook, all[index++]);
  }

  /**
   * Takes the tangent to the body's path in the middle of the span, with room for the bend.
   * A body that is left out keeps a radius of 0, and so strays.
   */
  private predict(outlook: Outlook, body: Entity): void {
    const { position, velocity, force, mass, type, drag } = outlook.bodies.motion;
    const { spheres, rows } = this.tree;
    if (outlook.isSteered(body)) return;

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
    if (bend * LIFETIME * LIFETIME > MAX_BEND * reach) return;

    const margin = marginOf(reach);
    spheres[ROW * body + RADIUS] = reach + (1 + SLACK) * margin + (bend * LIFETIME * LIFETIME) / 8;
    spheres[ROW * body + GROWTH] = DRIFT * margin + (bend * LIFETIME) / 2;
    rows.push(body);
  }
}
