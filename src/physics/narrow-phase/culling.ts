/** Two quick tests that keep most near pairs out of the pair cache, and how long their answer lasts. */
import { SIMPLE } from '../../components/collider';
import { TICK_SECONDS, type Entity } from '../../ecs';
import { createPose } from '../../math/pose';
import { unrotate } from '../../math/rotation';
import { readQuat, readVec3, vec3, type ReadonlyVec3 } from '../../math/vector';
import type { Shape } from '../../shapes/shape';
import type { Bodies } from '../bodies';
import { marginOf, mostAcceleration, mostStraying } from '../broad-phase/swept-spheres';
import { writeSweptSphere } from '../broad-phase/swept-spheres';
import { GROWTH, RADIUS, ROW } from '../geometry/bvh';
import { convexOf, PosedShape, Proximity } from '../geometry/convex';
import { Gap, measureBody, measureGap } from '../geometry/distance';
import { isZero } from '../integration/motion';

/** A body this many times the size of another may have many like it inside its bounding sphere. */
const MUCH_LARGER = 8;

/** Longer than any prediction lasts. */
const MOST_TICKS = 1000;
/** The share of a gap that is counted on to last. The rest is for GJK's error. */
const TRUSTED = 0.9;

const sweeps = new Float64Array(2 * ROW);
const nearest = new Proximity();
const center = vec3.create();
const vector = vec3.create();
const otherVector = vec3.create();

/**
 * Of the last test to pass: the metres that it had to spare, and how many of those the velocities
 * take in a tick. Numbers given back would be boxed.
 */
const passed = { spare: NaN, approach: NaN };

/** True if a small body stays clear of a large one's real shapes in this tick: a floor's, say. */
export function staysClear(bodies: Bodies, response: Uint8Array, a: Entity, b: Entity): boolean {
  const small = bodies.boundingRadiusOf(a) < bodies.boundingRadiusOf(b) ? a : b;
  const large = small === a ? b : a;
  if (bodies.boundingRadiusOf(large) < MUCH_LARGER * bodies.boundingRadiusOf(small)) return false;
  // A simple body's shape may be its bounding sphere.
  if (response[large] === SIMPLE) return false;

  const { position, velocity, angularVelocity } = bodies.motion;
  writeSweptSphere(sweeps, 0, bodies, small);
  writeSweptSphere(sweeps, 1, bodies, large);
  const drift = vec3.distance(readVec3(vector, velocity, a), readVec3(otherVector, velocity, b));
  const path = (drift + sweeps[GROWTH] + sweeps[ROW + GROWTH]) * TICK_SECONDS + sweeps[RADIUS];

  readVec3(center, position, small);
  const offCenter = vec3.length(bodies.inertiaOf(large).center) * bodies.motion.scale[large];
  const arm = vec3.distance(center, readVec3(otherVector, position, large)) + offCenter + path;
  const needed = path + vec3.length(readVec3(vector, angularVelocity, large)) * arm * TICK_SECONDS;
  const { distance } = measureBody(nearest, bodies, large, center, 2 * needed);
  // The rest is kept for how `needed` can grow.
  passed.spare = (distance - needed) / 4;
  passed.approach = drift * TICK_SECONDS;
  return distance > needed;
}

/** A share of a bounding radius that is well above the gap at which shapes count as touching. */
const GRAZE = 1e-3;

/** One body of a pair, at the start of the tick. */
class FreeBody {
  readonly pose = createPose();
  readonly posed = new PosedShape();
  shapes: readonly Shape[] = [];
  scale = NaN;
  /** How far its surface can get within the tick, leaving its velocity aside. */
  wander = NaN;
  /** How far its shapes reach from its origin, as of the last `measureReach`. */
  reach = NaN;

  read(bodies: Bodies, body: Entity): void {
    const { position, rotation, scale } = bodies.motion;
    this.shapes = bodies.modelOf(body).shapes;
    this.scale = scale[body];
    readVec3(this.pose.position, position, body);
    readQuat(this.pose.rotation, rotation, body);
    sum.metres = GRAZE * Math.min(bodies.boundingRadiusOf(body), 10);
    addWander(bodies, body, false);
    this.wander = sum.metres;
  }

  /** Along a unit vector. */
  measureReach(direction: ReadonlyVec3): void {
    const { shapes } = this;
    const shape = shapes[0];
    if (shapes.length > 1 || shape.kind === 'plane' || shape.kind === 'triangles') {
      this.reach = Infinity;
      return;
    }
    const isCenteredBall = shape.kind === 'sphere' && vec3.squaredLength(shape.position) === 0;
    if (isCenteredBall) {
      this.reach = shape.radius * this.scale;
      return;
    }
    unrotate(vector, direction, this.pose.rotation);
    const offset = vec3.dot(vector, shape.position);
    const convex = convexOf(shape);
    convex.support(otherVector, unrotate(vector, vector, shape.rotation));
    this.reach = (offset + vec3.dot(vector, otherVector) + convex.radius) * this.scale;
  }
}

/** What `addWander` adds to. */
const sum = { metres: NaN };

/** Adds how far a body's surface gets, its velocity aside: in this tick, or else in any while it is free. */
function addWander(bodies: Bodies, body: Entity, isForAnyTick: boolean): void {
  const { spinGain, wobble } = bodies.inertiaOf(body);
  const { angularVelocity, scale } = bodies.motion;
  const x = angularVelocity[3 * body];
  const y = angularVelocity[3 * body + 1];
  const z = angularVelocity[3 * body + 2];
  const angle = Math.sqrt(x * x + y * y + z * z) * (isForAnyTick ? spinGain : 1) * TICK_SECONDS;
  // A spin can grow as its axis wanders, but no faster than this.
  const greatest = angle / Math.max(0, 1 - angle * wobble);

  // Turning brings a ball no nearer to anything.
  const { shapes } = bodies.modelOf(body);
  const ball = shapes.length === 1 && shapes[0].kind === 'sphere' ? shapes[0].radius : 0;
  const radius = bodies.boundingRadiusOf(body);
  const arm = radius + marginOf(radius) - ball * scale[body];
  sum.metres +=
    mostAcceleration(bodies.motion, body) * TICK_SECONDS * TICK_SECONDS + greatest * arm;
}

const one = new FreeBody();
const other = new FreeBody();
const gap = new Gap();
/** Of the first body against the second, over the tick. */
const travel = vec3.create();
const line = vec3.create();

/**
 * True if a plane separates two free bodies throughout the tick. That settles most pairs of
 * rocks, with nothing kept from one tick to the next.
 */
export function staysSeparated(
  bodies: Bodies,
  response: Readonly<Uint8Array>,
  a: Entity,
  b: Entity,
): boolean {
  const { velocity, torque } = bodies.motion;
  // Two simple bodies meet with their bounding spheres.
  if (response[a] === SIMPLE && response[b] === SIMPLE) return false;
  if (!isZero(torque, a) || !isZero(torque, b)) return false;

  one.read(bodies, a);
  other.read(bodies, b);
  for (let axis = 0; axis < 3; axis++)
    travel[axis] = (velocity[3 * a + axis] - velocity[3 * b + axis]) * TICK_SECONDS;
  if (stayApartAlongLine()) return true;

  passed.spare = Infinity;
  passed.approach = 0;
  for (const shape of one.shapes) {
    one.posed.place(shape, one.pose, one.scale);
    for (const otherShape of other.shapes) {
      other.posed.place(otherShape, other.pose, other.scale);
      if (!shapesStayApart()) return false;
    }
  }
  return true;
}

/** Most pairs are separated across the line between their origins, which needs no search. */
function stayApartAlongLine(): boolean {
  const distance = vec3.length(vec3.subtract(line, other.pose.position, one.pose.position));
  one.measureReach(vec3.scale(line, line, 1 / distance));
  // Here V8 may not inline `vec3.dot`, and would then box its result.
  const approach = Math.max(0, travel[0] * line[0] + travel[1] * line[1] + travel[2] * line[2]);
  other.measureReach(vec3.negate(line, line));
  passed.spare = distance - one.reach - other.reach - (approach + one.wander + other.wander);
  passed.approach = approach;
  return passed.spare > 0;
}

function shapesStayApart(): boolean {
  if (one.posed.shape.kind === 'triangles' || other.posed.shape.kind === 'triangles') return false;

  const wander = one.wander + other.wander;
  gap.limit = vec3.length(travel) + wander;
  const between = vec3.distance(one.posed.position, other.posed.position);
  let approach = vec3.length(travel);
  let spare = between - one.posed.size - other.posed.size - gap.limit;
  if (!(spare > 0)) {
    const { distance, normal } = measureGap(gap, one.posed, other.posed);
    approach = Math.max(0, vec3.dot(travel, normal));
    spare = distance - (approach + wander);
  }
  passed.spare = Math.min(passed.spare, spare);
  passed.approach = Math.max(passed.approach, approach);
  return spare > 0;
}

/**
 * For two bodies that have just passed either test: the further ticks in which they are sure to pass
 * it, so long as both have slack. Their gap must stay above all that they can move in a tick.
 */
export function ticksSureToPass(bodies: Bodies, a: Entity, b: Entity): number {
  const { motion } = bodies;
  readVec3(vector, motion.velocity, a);
  const speed = vec3.distance(vector, readVec3(otherVector, motion.velocity, b));
  sum.metres = (mostStraying(bodies, a) + mostStraying(bodies, b)) * TICK_SECONDS;
  addWander(bodies, a, true);
  addWander(bodies, b, true);
  const room = TRUSTED * passed.spare - (speed * TICK_SECONDS + sum.metres);
  return Math.max(0, Math.min(room / (passed.approach + sum.metres), MOST_TICKS)) | 0;
}
