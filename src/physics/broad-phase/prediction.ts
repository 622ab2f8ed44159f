/** Each body's path over the next seconds, as a moving sphere in a BVH that lasts as long. */
import { DYNAMIC, STATIC } from '../../components/rigid-body';
import { TICK_SECONDS, type Entity } from '../../ecs';
import { ID_MASK } from '../../ecs/entity';
import { placeOf } from '../../ecs/query';
import { STATIC_GROUP, type Bodies } from '../bodies';
import {
  AGE_ZERO,
  buildBvh,
  Bvh,
  findPairs,
  GROWTH,
  RADIUS,
  refit,
  ROW,
  SLICE,
  Trace,
  VELOCITY,
} from '../geometry/bvh';
import type { Job } from '../geometry/bvh';
import { IdList } from '../id-list';
import { DragLaw } from '../integration/integrate';
import { Certificates } from './certificates';
import { marginOf, ROUNDING, ticksApart } from './swept-spheres';

/** What a prediction asks of the broad phase. */
export interface Source {
  readonly bodies: Bodies;
  readonly tick: number;
  isUnpredictable(body: Entity): boolean;
  isInIsland(body: Entity): boolean;
}

/** In margins: how far from its prediction a body may be, and how far it may drift in a second. */
const ROOM = 1;
const DRIFT = 0.5;

/** A path that bends by more than this many times the body's size would be paired with too much. */
const MAX_BEND = 32;

/** The share by which a body's acceleration may change, as it does when thrust turns with the ship. */
const WAVER = 0.5;

const sphere = new Float64Array(ROW);
const law = new DragLaw();

/**
 * Takes the tangent to the body's path in the middle of what is left of the span, with room for the
 * bend. Gives false, and leaves the body's row alone, if it is not worth predicting.
 */
function predict(prediction: Prediction, source: Source, body: Entity): boolean {
  if (source.isUnpredictable(body)) return false;

  const { firstTick, lifetime } = prediction;
  const { motion } = source.bodies;
  const { position, velocity, force, mass, type, drag } = motion;
  const arm = source.bodies.inertiaOf(body).armOf(motion, body);
  const wait = Math.max(0, firstTick - source.tick) * TICK_SECONDS;
  const age = Math.max(0, source.tick - firstTick) * TICK_SECONDS;
  const span = lifetime - age;
  const isFree = type[body] === DYNAMIC && !source.isInIsland(body);
  const slowing = isFree ? drag[body] : 0;
  law.over(wait + span / 2, slowing);

  let bend = 0;
  for (let axis = 0; axis < 3; axis++) {
    const i = 3 * body + axis;
    const gain = isFree ? force[i] / mass[body] : 0;
    const midSpeed = velocity[i] * law.decay + gain * law.coast;
    const midPosition = position[i] + arm[axis] + velocity[i] * law.coast + gain * law.push;
    sphere[axis] = midPosition - midSpeed * (age + span / 2);
    sphere[VELOCITY + axis] = midSpeed;
    bend += Math.abs(gain - slowing * midSpeed);
  }

  const radius = source.bodies.boundingRadiusOf(body);
  const bendShare = (bend * span * span) / (MAX_BEND * radius);
  if (bendShare > 1) return false;
  // Over twice the span, a path bends four times as far.
  if (4 * bendShare > 1) prediction.sharpBends++;

  const margin = marginOf(radius);
  const bulge = bend * ((span * span) / 8 + (WAVER * wait * wait) / 2);
  sphere[GROWTH] = DRIFT * margin + bend * (span / 2 + WAVER * (wait + span));
  sphere[RADIUS] = radius + (1 + ROOM) * margin + bulge - sphere[GROWTH] * age;
  const { spheres } = prediction.bvh;
  for (let part = 0; part < ROW; part++) spheres[ROW * body + part] = sphere[part];
  return true;
}

/** In a body's sizes: a path that has moved further would stretch the BVH's boxes over too much. */
const MAX_SHIFT = 96;

const trace = new Trace();
const found = new IdList();
const before = new Float64Array(ROW);

/** Where every body is expected to be during a span of ticks, and which pairs may then meet. */
export class Prediction {
  /** A body's row is its id. */
  readonly bvh = new Bvh();
  firstTick = 0;
  /** How long it is good for. */
  ticks = 0;
  /** How many of the paths that it was made with would bend too far over twice the span. */
  sharpBends = 0;

  /** The ids of the bodies that may meet, two by two. */
  readonly pairs = new IdList();
  readonly certificates = new Certificates();

  /** For each pair, the first tick in which it is worth another look. */
  private readonly dueTicks = new IdList();
  /** For each amended body, where its pairs start in the list. Its earlier ones are void. */
  private readonly firstPairs = new Map<Entity, number>();

  get lifetime(): number {
    return this.ticks * TICK_SECONDS;
  }

  /** This takes many ticks, and reads each body as it stands when its turn comes. */
  *prepare(source: Source): Job {
    const { bvh } = this;
    const rowCount = (source.bodies.all.at(-1) ?? 0) + 1;
    this.pairs.length = this.dueTicks.length = this.sharpBends = 0;
    this.firstPairs.clear();
    this.certificates.clear();
    bvh.reset(rowCount);
    bvh.spheres.fill(0);

    for (let first = 0; first < rowCount; first += SLICE / 4) {
      this.predictSome(source, first, Math.min(rowCount, first + SLICE / 4));
      yield;
    }
    yield* buildBvh(bvh, this.lifetime);
    yield* findPairs(bvh, this.lifetime, this.pairs);
  }

  /** Predicts a moved body afresh for the rest of the span, unless it is far from its old path. */
  amend(source: Source, body: Entity): void {
    const { bvh } = this;
    const { spheres } = bvh;
    const at = ROW * body;
    if (at >= spheres.length || spheres[at + RADIUS] === 0) return;

    for (let part = 0; part < ROW; part++) before[part] = spheres[at + part];
    if (!predict(this, source, body)) return;

    let shift = 0;
    for (let axis = 0; axis < 3; axis++) {
      shift += Math.abs(spheres[at + axis] - before[axis]);
      shift += Math.abs(spheres[at + VELOCITY + axis] - before[VELOCITY + axis]) * this.lifetime;
    }
    const isNearby = shift <= MAX_SHIFT * source.bodies.boundingRadiusOf(body);
    if (!isNearby || !refit(bvh, body, before)) return spheres.set(before, at);
    bvh.groups[body] = body;
    this.listPairsOf(body);
  }

  /** Makes every pair due, as those that are apart now may have been near earlier. */
  rewind(): void {
    this.dueTicks.length = 0;
  }

  /** Lists the numbers of the pairs whose predictions touch during the present tick. */
  findNear({ tick, bodies }: Source, near: IdList): void {
    const { bvh, pairs, dueTicks, certificates, ticks } = this;
    const count = pairs.length / 2;
    while (dueTicks.length < count) dueTicks.push(0);

    const due = dueTicks.items;
    for (let pair = 0; pair < count; pair++) {
      if (due[pair] > tick) continue;
      const a = pairs.items[2 * pair];
      const b = pairs.items[2 * pair + 1];
      if (certificates.holds(pair, a, b, bodies.slack)) continue;
      trace.follow(bvh.spheres, a, bvh, TICK_SECONDS);
      if (!trace.touches(bvh.spheres, b, bvh))
        due[pair] = tick + ticksApart(bvh.spheres, a, b, bvh, ticks);
      else if (this.isVoid(pair, a) || this.isVoid(pair, b)) due[pair] = tick + ticks;
      else near.push(pair);
    }
  }

  /** True if a body that coasts stays inside its sphere, from the start of the tick just ended. */
  holds({ motion, model, models }: Bodies, body: Entity): boolean {
    const { spheres, age } = this.bvh;
    const at = ROW * body;
    if (at >= spheres.length) return false;

    let squaredAway = 0;
    let squaredFaster = 0;
    for (let axis = 0; axis < 3; axis++) {
      const speed = motion.velocity[3 * body + axis];
      const expected = spheres[at + axis] + spheres[at + VELOCITY + axis] * age;
      const away = motion.position[3 * body + axis] - speed * TICK_SECONDS - expected;
      const faster = speed - spheres[at + VELOCITY + axis];
      squaredAway += away * away;
      squaredFaster += faster * faster;
    }
    const growth = spheres[at + GROWTH];
    const radius = models[model[body]].radius * motion.scale[body];
    const room = spheres[at + RADIUS] + growth * age - radius;
    return room > 0 && squaredAway <= room * room && squaredFaster <= growth * growth;
  }

  private isVoid(pair: number, body: Entity): boolean {
    return pair < (this.firstPairs.get(body) ?? 0);
  }

  private listPairsOf(body: Entity): void {
    const { bvh } = this;
    this.firstPairs.set(body, this.pairs.length / 2);
    found.length = 0;
    // The past counts too, since a restore may go back to it.
    trace.follow(bvh.spheres, body, AGE_ZERO, this.lifetime).start = -bvh.age;
    bvh.findAlong(trace, found);
    for (let index = 0; index < found.length; index++) {
      if (found.items[index] !== body) this.pairs.pushPair(body, found.items[index]);
    }
  }

  private predictSome(source: Source, first: Entity, end: Entity): void {
    const { all, motion } = source.bodies;
    const { rows, groups } = this.bvh;
    let index = placeOf(first, all, all.length);
    for (; index < all.length && all[index] < end; index++) {
      // Only a change of type is noticed, so a root's group is left to the moved bodies.
      groups[all[index]] = motion.type[all[index]] === STATIC ? STATIC_GROUP : all[index];
      // A body that is left out keeps a radius of 0, and so counts as moved.
      if (predict(this, source, all[index])) rows.push(all[index]);
    }
  }
}

/**
 * Of some bodies, lists those that are outside their prediction, or would coast
 * out of it. Only the others have slack afterwards. This may run for every body, so it is written out.
 */
export function findMoved(
  bodies: Bodies,
  { items, length }: IdList,
  { bvh, lifetime }: Prediction,
  moved: IdList,
): void {
  const { spheres, age, groups } = bvh;
  const { motion, model, boundingRadii, inertias, slack } = bodies;
  const { position, velocity, scale, force, mass, drag, type } = motion;

  for (let index = 0; index < length; index++) {
    const body = items[index] & ID_MASK;
    const at = ROW * body;
    if (at >= spheres.length || (groups[body] === STATIC_GROUP && type[body] !== STATIC)) {
      slack.revoke(body);
      moved.push(body);
      continue;
    }

    const x = 3 * body;
    const y = x + 1;
    const z = x + 2;
    let awayX = position[x] - (spheres[at] + spheres[at + VELOCITY] * age);
    let awayY = position[y] - (spheres[at + 1] + spheres[at + VELOCITY + 1] * age);
    let awayZ = position[z] - (spheres[at + 2] + spheres[at + VELOCITY + 2] * age);
    const far = Math.abs(position[x]) + Math.abs(position[y]) + Math.abs(position[z]);
    const radius = boundingRadii[model[body]] * scale[body];
    const room = spheres[at + RADIUS] + spheres[at + GROWTH] * age - radius - marginOf(radius);

    const fasterX = velocity[x] - spheres[at + VELOCITY];
    const fasterY = velocity[y] - spheres[at + VELOCITY + 1];
    const fasterZ = velocity[z] - spheres[at + VELOCITY + 2];
    const speed = Math.abs(velocity[x]) + Math.abs(velocity[y]) + Math.abs(velocity[z]);
    const push = Math.abs(force[x]) + Math.abs(force[y]) + Math.abs(force[z]);
    const acceleration = (push === 0 ? 0 : push / mass[body]) + drag[body] * speed;
    const faster = Math.sqrt(fasterX * fasterX + fasterY * fasterY + fasterZ * fasterZ);
    const spare = spheres[at + GROWTH] - faster - acceleration * TICK_SECONDS;

    const inertia = inertias[model[body]];
    if (!inertia.isCentered) {
      const arm = inertia.armOf(motion, body);
      awayX += arm[0];
      awayY += arm[1];
      awayZ += arm[2];
    }

    const isInside = room > 0 && awayX * awayX + awayY * awayY + awayZ * awayZ <= room * room;
    const keepsToIt = isInside && spare >= 0;
    // Half is kept back, so that no rounding can make this check fail while slack is left.
    slack.grant(body, keepsToIt ? spare / 2 - ROUNDING * (far + speed * lifetime) : 0);
    if (!keepsToIt) moved.push(body);
  }
}
