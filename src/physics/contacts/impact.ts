/** The impulse of two bodies that hit at a point, in closed form. */
import { vec3, writeVec3 } from '../../math/vector';
import type { ReadonlyVec3 } from '../../math/vector';
import type { Encounter } from './encounter';
import type { Mover, State } from './mover';
import type { Pair } from './pair';

const slip = vec3.create();
const spare = vec3.create();
const arm = vec3.create();
const turn = vec3.create();

/** Bounces with restitution, then friction. Neither can add energy. Gives the impulse along the normal. */
export function bounce(pair: Pair, encounter: Encounter): number {
  const { point, normal } = encounter.contact;
  const closing = vec3.dot(measureSlip(encounter), normal);
  const mobility = mobilityAlong(pair, encounter, normal);
  if (closing <= 0 || mobility === 0) return 0;

  const restitution = (pair.a.restitution + pair.b.restitution) / 2;
  const impulse = ((1 + restitution) * closing) / mobility;
  push(pair.a.mover, encounter.a, point, normal, -impulse);
  push(pair.b.mover, encounter.b, point, normal, impulse);

  measureSlip(encounter);
  const sliding = vec3.length(vec3.scaleAndAdd(slip, slip, normal, -vec3.dot(slip, normal)));
  if (sliding === 0) return impulse;

  const tangent = vec3.scale(slip, slip, 1 / sliding);
  const friction = (pair.a.friction + pair.b.friction) / 2;
  const grip = Math.min(friction * impulse, sliding / mobilityAlong(pair, encounter, tangent));
  push(pair.a.mover, encounter.a, point, tangent, -grip);
  push(pair.b.mover, encounter.b, point, tangent, grip);
  return impulse;
}

/** Bounces as two perfectly elastic, smooth spheres, which part at `leastSpeed` or more. */
export function bounceSimply(pair: Pair, encounter: Encounter, leastSpeed: number): number {
  const { a, b } = pair;
  const { closing, contact } = encounter;
  if (closing <= 0) return 0;

  const mobility = inverseMass(a.mover) + inverseMass(b.mover);
  const impulse = (closing + Math.max(closing, leastSpeed)) / mobility;
  push(a.mover, encounter.a, encounter.a.center, contact.normal, -impulse);
  push(b.mover, encounter.b, encounter.b.center, contact.normal, impulse);
  return impulse;
}

/** The velocity of `a` against `b` at the contact. */
export function measureSlip({ a, b, contact }: Encounter): vec3 {
  return vec3.subtract(slip, a.velocityAt(slip, contact.point), b.velocityAt(spare, contact.point));
}

/** The speed by which a unit impulse at the contact parts the two bodies there. */
function mobilityAlong(pair: Pair, { a, b, contact }: Encounter, direction: ReadonlyVec3): number {
  return (
    mobilityOf(pair.a.mover, a, contact.point, direction) +
    mobilityOf(pair.b.mover, b, contact.point, direction)
  );
}

function mobilityOf(
  mover: Mover,
  state: State,
  point: ReadonlyVec3,
  direction: ReadonlyVec3,
): number {
  if (!mover.isDynamic) return 0;
  return 1 / mover.mass + vec3.dot(spinPerImpulse(mover, state, point, direction), arm);
}

function inverseMass(mover: Mover): number {
  return mover.isDynamic ? 1 / mover.mass : 0;
}

/** Leaves the moment of the unit impulse in `arm`. */
function spinPerImpulse(
  mover: Mover,
  state: State,
  point: ReadonlyVec3,
  direction: ReadonlyVec3,
): vec3 {
  vec3.cross(arm, vec3.subtract(arm, point, state.center), direction);
  mover.rotor.overInertia(turn, arm, state.rotation);
  return vec3.scale(turn, turn, 1 / (mover.mass * mover.scale * mover.scale));
}

function push(
  mover: Mover,
  state: State,
  point: ReadonlyVec3,
  direction: ReadonlyVec3,
  impulse: number,
): void {
  if (!mover.isDynamic) return;

  vec3.scaleAndAdd(state.velocity, state.velocity, direction, impulse / mover.mass);
  vec3.scaleAndAdd(state.spin, state.spin, spinPerImpulse(mover, state, point, direction), impulse);
  writeVec3(mover.motion.velocity, mover.row, state.velocity);
  writeVec3(mover.motion.angularVelocity, mover.row, state.spin);
}
