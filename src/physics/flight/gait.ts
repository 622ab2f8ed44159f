/** The quickest way to fly each body. It is chosen afresh whenever the body's leeway is spent. */
import { DYNAMIC, STATIC } from '../../components/rigid-body';
import { TICK_SECONDS } from '../../ecs';
import type { Entity } from '../../ecs';
import type { Bodies } from '../bodies';
import { isZero } from './motion';
import { MAX_ANGLE } from './tumble';

/** Static, or moved already. */
export const STANDING = 0;
/** Takes the whole of `fly`, and keeps no leeway. */
export const GENERAL = 1;
/** With no drag or torque, and a gentle, steady spin about its origin. */
export const BALL = 2;
/** With no drag or torque, but its spin is fast, wobbles or swings its origin round. */
export const TOP = 3;

export function chooseGait(bodies: Bodies, body: Entity): number {
  const { type, drag, angularDrag, velocity, angularVelocity, torque } = bodies.motion;
  if (type[body] === STATIC) {
    return isZero(velocity, body) && isZero(angularVelocity, body) ? STANDING : GENERAL;
  }
  const hasDrag = drag[body] !== 0 || angularDrag[body] !== 0;
  if (type[body] !== DYNAMIC || hasDrag || !isZero(torque, body)) return GENERAL;

  const rotor = bodies.rotorOf(body);
  const x = angularVelocity[3 * body] * TICK_SECONDS;
  const y = angularVelocity[3 * body + 1] * TICK_SECONDS;
  const z = angularVelocity[3 * body + 2] * TICK_SECONDS;
  const squaredAngle = x * x + y * y + z * z;
  // `fly` reports a spin that is not finite.
  if (!(squaredAngle < Infinity)) return GENERAL;

  const isGentle = squaredAngle <= MAX_ANGLE * MAX_ANGLE;
  return rotor.isRound && rotor.isCentered && isGentle ? BALL : TOP;
}
