import { DYNAMIC } from '../../components/rigid-body';
import { TICK_SECONDS } from '../../ecs';
import type { Entity, World } from '../../ecs';
import type { Bodies } from '../bodies';
import { repairIfBroken } from '../faults';
import { fly } from './fly';
import { MAX_ANGLE, step, stretch, takeStep, turn } from './tumble';

/** 1 for each body that has been moved already. All 0 between calls. */
let isMoved = new Uint8Array(0);

/** Flies every body but those in `moved` through the tick, and clears all forces. */
export function flyFreeBodies(
  world: World,
  bodies: Bodies,
  moved: readonly { entity: Entity }[],
): void {
  const { motion } = bodies;
  if (isMoved.length < motion.mass.length) isMoved = new Uint8Array(motion.mass.length);
  for (const { entity } of moved) isMoved[entity] = 1;
  flyAllBut(isMoved, world, bodies);
  for (const { entity } of moved) isMoved[entity] = 0;

  motion.force.fill(0);
  motion.torque.fill(0);
}

/**
 * Nearly all of a large level drifts and turns gently, with no drag or torque. That case of `fly`
 * is written out here, which makes it three times as quick.
 */
function flyAllBut(skipped: Uint8Array, world: World, bodies: Bodies): void {
  const { all, motion, model, rotors } = bodies;
  const { position, rotation, velocity, angularVelocity, force, torque } = motion;
  const { type, mass, drag, angularDrag } = motion;

  for (let index = 0; index < all.length; index++) {
    const body = all[index] | 0;
    if (skipped[body] === 1) continue;

    const rotor = rotors[model[body]];
    const x = 3 * body;
    const y = x + 1;
    const z = x + 2;
    const spinX = angularVelocity[x];
    const spinY = angularVelocity[y];
    const spinZ = angularVelocity[z];
    const squaredAngle =
      (spinX * spinX + spinY * spinY + spinZ * spinZ) * (TICK_SECONDS * TICK_SECONDS);
    const isDrifting =
      type[body] === DYNAMIC &&
      drag[body] === 0 &&
      angularDrag[body] === 0 &&
      torque[x] === 0 &&
      torque[y] === 0 &&
      torque[z] === 0 &&
      squaredAngle * rotor.wobble * rotor.wobble <= MAX_ANGLE * MAX_ANGLE;
    if (!isDrifting) {
      if (!fly(motion, body, rotor, TICK_SECONDS)) repairIfBroken(world, motion, body);
      continue;
    }

    position[x] += velocity[x] * TICK_SECONDS;
    position[y] += velocity[y] * TICK_SECONDS;
    position[z] += velocity[z] * TICK_SECONDS;
    if (force[x] !== 0 || force[y] !== 0 || force[z] !== 0) {
      const gain = TICK_SECONDS / mass[body];
      const gainX = force[x] * gain;
      const gainY = force[y] * gain;
      const gainZ = force[z] * gain;
      position[x] += gainX * (TICK_SECONDS / 2);
      position[y] += gainY * (TICK_SECONDS / 2);
      position[z] += gainZ * (TICK_SECONDS / 2);
      velocity[x] += gainX;
      velocity[y] += gainY;
      velocity[z] += gainZ;
    }
    if (squaredAngle === 0) continue;

    const half = TICK_SECONDS * stretch(squaredAngle);
    if (rotor.isRound && rotor.isCentered) {
      turn(rotation, body, spinX * half, spinY * half, spinZ * half);
    } else {
      step[0] = spinX * half;
      step[1] = spinY * half;
      step[2] = spinZ * half;
      step[3] = half;
      takeStep(motion, body, rotor);
    }
  }
}
