/** Teaches pilots to fight when they are ordered to. */
import type { OrderRow } from '../../components/order';
import type { Entity, World } from '../../ecs';
import { takesInput } from '../../ecs/controller';
import { takeHelm } from '../../steering';
import type { Behaviour, Task } from '../orders';
import { attack, chooseEnemy } from './dogfight';
import { isArmed } from './gunnery';
import { WeaponController } from './weapon-controller';

/** Metres from a ward. An enemy is met before it is in gun range, and not chased far away. */
const THREAT_RANGE = 1000;

export const fightOnOrder: Behaviour = {
  tasks: ['attack', 'guard', 'defend'],
  fly(world, ship, order, limits, task) {
    const target = mayFire(world, ship) ? targetFor(world, ship, order, task) : undefined;
    if (target !== undefined) attack(takeHelm(world, ship, limits), target);
    return target !== undefined;
  },
};

/** A pilot that stands in for a player has only the weapons that the player could fire. */
function mayFire(world: World, ship: Entity): boolean {
  const isStandIn = world.controllers.on(ship).some(({ controller }) => takesInput(controller));
  return isArmed(world, ship) && (!isStandIn || world.has(ship, WeaponController));
}

function targetFor(world: World, ship: Entity, order: OrderRow, task: Task): Entity | undefined {
  if (task === 'attack') return world.resolve(order.target) ?? chooseEnemy(world, ship, Infinity);

  const ward = world.resolve(task === 'guard' ? order.target : order.ward);
  return ward === undefined ? undefined : chooseEnemy(world, ship, THREAT_RANGE, ward);
}
