/** How a pilot obeys an `Order`, and how a feature teaches pilots a task. */
import { Order } from '../components/order';
import type { OrderRow } from '../components/order';
import { defineComponent, defineResource, NO_ENTITY } from '../ecs';
import type { Entity, World } from '../ecs';
import { PILOT_STATE, takeHelm } from '../steering';
import type { Limits, PilotMemory } from '../steering';
import { flyPlainly } from './plain-tasks';

/** `defend` comes before the task of any order that has a ward. */
export type Task = OrderRow['task'] | 'defend';

/** A feature's own way of doing some tasks. */
export interface Behaviour {
  readonly tasks: readonly Task[];
  /** Steers for one tick. Returns false to leave the ship to the plain way of doing the task. */
  fly(world: World, ship: Entity, order: OrderRow, limits: Limits, task: Task): boolean;
}

const Behaviours = defineResource<Behaviour[]>({ create: () => [] });

/** Teaches every pilot in the world a behaviour. Call it from a system's `start`. */
export function addBehaviour(world: World, behaviour: Behaviour): void {
  world.resource(Behaviours).push(behaviour);
}

/** Flies the ship for a tick if it has an order, and says whether it did. */
export function obeyOrder(world: World, ship: Entity, limits: Limits): boolean {
  if (!world.has(ship, Order)) return false;
  const order = world.get(ship, Order);
  if (order.target !== NO_ENTITY && world.resolve(order.target) === undefined) order.task = 'none';
  if (order.task === 'none') return false;

  const perform = (task: Task): boolean =>
    world
      .resource(Behaviours)
      .some(
        (behaviour) =>
          behaviour.tasks.includes(task) && behaviour.fly(world, ship, order, limits, task),
      );
  if (order.ward !== NO_ENTITY && perform('defend')) return true;
  if (!perform(order.task)) flyPlainly(takeHelm(world, ship, limits), order, memoryOf(world, ship));
  return true;
}

const OrderMemory = defineComponent({
  tag: 'OrderMemory',
  doc: 'What a pilot under orders keeps in mind.',
  authored: false,
  state: PILOT_STATE,
});

/** A ship's `PILOT_STATE`, for code that flies it and has no `self` to keep that in. */
export function memoryOf(world: World, ship: Entity): PilotMemory {
  if (!world.has(ship, OrderMemory)) world.add(ship, OrderMemory);
  return world.get(ship, OrderMemory);
}
