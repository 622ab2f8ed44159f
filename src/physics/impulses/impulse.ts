/**
 * The instant in which two bodies bounce. Rapier is not used for it, since its restitution is off
 * by several per cent between flat faces, and sets a crate spinning that lands flat.
 */
import { vec3, type ReadonlyVec3 } from '../../math/vector';
import type { SolverBody } from '../contact-graph';
import type { BodyState } from '../integration/motion';
import type { Measurement } from '../narrow-phase/measurement';

const slip = vec3.create();
const spare = vec3.create();
const moment = vec3.create();
const turn = vec3.create();
const tangent = vec3.create();

/** Restitution, then friction; neither can add energy. Gives the impulse along the normal. */
export function bounce(measured: Measurement, restitution: number): number {
  const { pair, contact } = measured;
  const { point, normal } = contact;
  const closing = vec3.dot(slipAt(measured, point), normal);
  const inverseMass = inverseMassAt(measured, point, normal);
  if (closing <= 0 || inverseMass === 0) return 0;

  const impulse = ((1 + restitution) * closing) / inverseMass;
  pushAt(measured, point, normal, impulse);

  const slip = slipAt(measured, point);
  const sliding = vec3.length(vec3.scaleAndAdd(tangent, slip, normal, -vec3.dot(slip, normal)));
  if (sliding > 0) {
    vec3.scale(tangent, tangent, 1 / sliding);
    const grip = impulse * pair.friction;
    const toStop = sliding / inverseMassAt(measured, point, tangent);
    pushAt(measured, point, tangent, Math.min(grip, toStop));
  }
  keepMotion(measured);
  return impulse;
}

/** As two smooth, perfectly elastic spheres, which part at `leastSpeed` or more. */
export function bounceSimply(measured: Measurement, leastSpeed: number): number {
  const { pair, a, b, closing, contact } = measured;
  if (closing <= 0) return 0;

  const [one, other] = [pair.a.solverBody, pair.b.solverBody];
  const impulse = (closing + Math.max(closing, leastSpeed)) / (1 / one.weight + 1 / other.weight);
  vec3.scaleAndAdd(a.velocity, a.velocity, contact.normal, -impulse / one.weight);
  vec3.scaleAndAdd(b.velocity, b.velocity, contact.normal, impulse / other.weight);
  keepMotion(measured);
  return impulse;
}

function keepMotion({ pair, a, b }: Measurement): void {
  if (pair.a.solverBody.isDynamic) pair.a.solverBody.setMotion(a.velocity, a.spin);
  if (pair.b.solverBody.isDynamic) pair.b.solverBody.setMotion(b.velocity, b.spin);
}

/** The velocity of `a` against `b` at a point. Good until the next call. */
export function slipAt({ pair, a, b }: Measurement, point: ReadonlyVec3): vec3 {
  return vec3.subtract(slip, pair.a.velocityIn(slip, a, point), pair.b.velocityIn(spare, b, point));
}

/** The inverse effective mass: the speed at which a unit impulse there separates the two bodies. */
export function inverseMassAt(
  { pair, a, b }: Measurement,
  point: ReadonlyVec3,
  direction: ReadonlyVec3,
): number {
  return (
    inverseMassOf(pair.a.solverBody, a, point, direction) +
    inverseMassOf(pair.b.solverBody, b, point, direction)
  );
}

/** Pushes `b` along a unit direction and `a` against it, in the measurement's states alone. */
export function pushAt(
  { pair, a, b }: Measurement,
  point: ReadonlyVec3,
  direction: ReadonlyVec3,
  impulse: number,
): void {
  push(pair.a.solverBody, a, point, direction, -impulse);
  push(pair.b.solverBody, b, point, direction, impulse);
}

function inverseMassOf(
  solverBody: SolverBody,
  state: BodyState,
  point: ReadonlyVec3,
  direction: ReadonlyVec3,
): number {
  if (!solverBody.isDynamic) return 0;
  const spin = spinPerImpulse(solverBody, state, point, direction);
  return 1 / solverBody.mass + vec3.dot(spin, moment);
}

function push(
  solverBody: SolverBody,
  state: BodyState,
  point: ReadonlyVec3,
  direction: ReadonlyVec3,
  impulse: number,
): void {
  if (!solverBody.isDynamic) return;
  vec3.scaleAndAdd(state.velocity, state.velocity, direction, impulse / solverBody.mass);
  const spin = spinPerImpulse(solverBody, state, point, direction);
  vec3.scaleAndAdd(state.spin, state.spin, spin, impulse);
}

/** Leaves the unit impulse's moment in `moment`. */
function spinPerImpulse(
  solverBody: SolverBody,
  state: BodyState,
  point: ReadonlyVec3,
  direction: ReadonlyVec3,
): vec3 {
  vec3.cross(moment, vec3.subtract(moment, point, state.center), direction);
  solverBody.inertia.inverseTimes(turn, moment, state.rotation);
  return vec3.scale(turn, turn, 1 / (solverBody.mass * solverBody.scale * solverBody.scale));
}
