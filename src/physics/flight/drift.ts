/** The cases of `fly` that nearly all of a large level falls under, written out. */
import { TICK_SECONDS } from '../../ecs';
import type { Entity } from '../../ecs';
import type { Bodies } from '../bodies';
import { BALL } from './gait';
import type { Motion } from './motion';
import { MAX_ANGLE, stretch, tumble, turn, wobble } from './tumble';

/**
 * Flies the balls and tops among `all`. `hasForces` is false if none of them is pushed.
 * Asking `bodies` for the list here would use up the inlining that the loop needs.
 */
export function drift(
  all: Uint32Array,
  gaits: Uint8Array,
  bodies: Bodies,
  hasForces: boolean,
): void {
  const { motion } = bodies;
  const { length } = all;
  for (let index = 0; index < length; index++) {
    const body = all[index] | 0;
    const gait = gaits[body];
    // Those that are standing or general come before the rest.
    if (gait < BALL) continue;

    if (hasForces) accelerate(motion, body);
    else coast(motion, body);

    if (gait === BALL) spinBall(motion, body);
    else spinTop(bodies, body);
  }
}

function spinBall({ rotation, angularVelocity }: Motion, body: Entity): void {
  const x = angularVelocity[3 * body];
  const y = angularVelocity[3 * body + 1];
  const z = angularVelocity[3 * body + 2];
  const squaredAngle = (x * x + y * y + z * z) * (TICK_SECONDS * TICK_SECONDS);
  if (squaredAngle === 0) return;

  const half = TICK_SECONDS * stretch(squaredAngle);
  turn(rotation, body, x * half, y * half, z * half);
}

function spinTop({ motion, model, rotors }: Bodies, body: Entity): void {
  const rotor = rotors[model[body]];
  const isDone = wobble(motion, body, rotor, TICK_SECONDS, MAX_ANGLE);
  if (!isDone) tumble(motion, body, rotor, TICK_SECONDS);
}

function coast({ position, velocity }: Motion, body: Entity): void {
  const at = 3 * body;
  position[at] += velocity[at] * TICK_SECONDS;
  position[at + 1] += velocity[at + 1] * TICK_SECONDS;
  position[at + 2] += velocity[at + 2] * TICK_SECONDS;
}

function accelerate({ position, velocity, force, mass }: Motion, body: Entity): void {
  const at = 3 * body;
  const gain = TICK_SECONDS / mass[body];
  const gainX = force[at] * gain;
  const gainY = force[at + 1] * gain;
  const gainZ = force[at + 2] * gain;
  const x = velocity[at];
  const y = velocity[at + 1];
  const z = velocity[at + 2];
  position[at] += (x + gainX / 2) * TICK_SECONDS;
  position[at + 1] += (y + gainY / 2) * TICK_SECONDS;
  position[at + 2] += (z + gainZ / 2) * TICK_SECONDS;
  velocity[at] = x + gainX;
  velocity[at + 1] = y + gainY;
  velocity[at + 2] = z + gainZ;
}
