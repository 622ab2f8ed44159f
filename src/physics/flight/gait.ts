/**
 * The quickest way to fly each body. It is chosen afresh whenever the body's leeway is spent, and
 * when that is must not matter. So a gait is chosen only from what flying in it leaves unchanged.
 */
import { DYNAMIC, STATIC } from '../../components/rigid-body';
import { TICK_SECONDS } from '../../ecs';
import type { Bodies } from '../bodies';
import { isZero } from './motion';
import { MAX_ANGLE } from './tumble';

/** Static, or moved already. */
export const STANDING = 0;
/** Takes the whole of `fly`, and keeps no leeway. */
export const GENERAL = 1;
/** With no drag or torque, and a gentle, steady spin about its origin. */
export const BALL = 2;
/** With no drag or torque, but its spin wobbles, or swings its origin round. */
export const TOP = 3;

const GENTLE_SPIN = MAX_ANGLE / TICK_SECONDS;

/** Sets the gait of each body whose leeway is spent. */
export function chooseGaits(gaits: Uint8Array, { motion, model, rotors, leeway }: Bodies): void {
  const { type, mass, drag, angularDrag, velocity, angularVelocity, torque } = motion;
  const { items, length } = leeway.spent;
  for (let index = 0; index < length; index++) {
    const body = items[index];
    const x = angularVelocity[3 * body];
    const y = angularVelocity[3 * body + 1];
    const z = angularVelocity[3 * body + 2];
    const squaredSpin = x * x + y * y + z * z;
    const isResisted = drag[body] !== 0 || angularDrag[body] !== 0 || !isZero(torque, body);
    const isSound = mass[body] > 0 && squaredSpin < Infinity;
    const { isRound, isCentered } = rotors[model[body]];

    // `fly` halts a static body, and copes with numbers that are not sound.
    if (type[body] === STATIC) {
      gaits[body] = squaredSpin === 0 && isZero(velocity, body) ? STANDING : GENERAL;
    } else if (type[body] !== DYNAMIC || isResisted || !isSound) {
      gaits[body] = GENERAL;
    } else if (isRound && isCentered) {
      gaits[body] = squaredSpin <= GENTLE_SPIN * GENTLE_SPIN ? BALL : GENERAL;
    } else {
      gaits[body] = TOP;
    }
  }
}
