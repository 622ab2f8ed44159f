import { TICK_SECONDS } from '../../ecs';
import type { Entity, World } from '../../ecs';
import type { Bodies } from '../bodies';
import { repairIfBroken } from '../faults';
import { fly } from './fly';

/** 1 for each body that has been moved already. All 0 between calls. */
let isDone = new Uint8Array(0);

/** Flies every body but those in `moved` through the tick, and clears all forces. */
export function flyFreeBodies(
  world: World,
  bodies: Bodies,
  moved: readonly { entity: Entity }[],
): void {
  const { all, motion } = bodies;
  if (isDone.length < motion.mass.length) isDone = new Uint8Array(motion.mass.length);
  for (const { entity } of moved) isDone[entity] = 1;

  for (let index = 0; index < all.length; index++) {
    const body = all[index];
    if (isDone[body] === 1) continue;
    if (!fly(motion, body, bodies.rotorOf(body), TICK_SECONDS)) repairIfBroken(world, motion, body);
  }

  for (const { entity } of moved) isDone[entity] = 0;
  motion.force.fill(0);
  motion.torque.fill(0);
}
