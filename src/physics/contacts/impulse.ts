/** What an impulse at a point does to the two bodies of an encounter. */
import { vec3 } from '../../math/vector';
import type { ReadonlyVec3 } from '../../math/vector';
import type { Encounter } from './encounter';
import type { Mover, State } from './mover';

const slip = vec3.create();
const spare = vec3.create();
const moment = vec3.create();
const turn = vec3.create();

/** The velocity of `a` against `b` at a point. Good until the next call. */
export function slipAt({ a, b }: Encounter, point: ReadonlyVec3): vec3 {
  return vec3.subtract(slip, a.velocityAt(slip, point), b.velocityAt(spare, point));
}

/** The speed by which a unit impulse parts the two bodies, where and in the direction that it acts. */
export function mobilityAt(
  { pair, a, b }: Encounter,
  point: ReadonlyVec3,
  direction: ReadonlyVec3,
): number {
  return (
    mobilityOf(pair.a.mover, a, point, direction) + mobilityOf(pair.b.mover, b, point, direction)
  );
}

/** Pushes `b` along a unit direction and `a` against it. This changes the encounter's states alone. */
export function pushAt(
  { pair, a, b }: Encounter,
  point: ReadonlyVec3,
  direction: ReadonlyVec3,
  impulse: number,
): void {
  push(pair.a.mover, a, point, direction, -impulse);
  push(pair.b.mover, b, point, direction, impulse);
}

function mobilityOf(
  mover: Mover,
  state: State,
  point: ReadonlyVec3,
  direction: ReadonlyVec3,
): number {
  if (!mover.isDynamic) return 0;
  return 1 / mover.mass + vec3.dot(spinPerImpulse(mover, state, point, direction), moment);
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
}

/** Leaves the unit impulse's moment in `moment`. */
function spinPerImpulse(
  mover: Mover,
  state: State,
  point: ReadonlyVec3,
  direction: ReadonlyVec3,
): vec3 {
  vec3.cross(moment, vec3.subtract(moment, point, state.center), direction);
  mover.rotor.overInertia(turn, moment, state.rotation);
  return vec3.scale(turn, turn, 1 / (mover.mass * mover.scale * mover.scale));
}
