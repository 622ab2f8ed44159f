/** How a pilot obeys an `Order`, and how a feature teaches pilots a task. */
import { Order } from '../components/order';
import type { OrderRow } from '../components/order';
import { NO_ENTITY } from '../ecs';
import type { Entity, World } from '../ecs';
import { takeHelm } from '../steering';
import type { Limits } from '../steering';
import { memoryOf } from './order-memory';
import { flyPlainly } from './plain-tasks';

/** `defend` comes before the task of any order that has a ward. */
export type Task = OrderRow['task'] | 'defend';

/** The default export of a file `gameplay/<feature>/behaviour.ts`. */
export interface Behaviour {
  readonly tasks: readonly Task[];
  /** Steers for one tick. Returns false to leave the ship to the plain way of doing the task. */
  fly(world: World, ship: Entity, order: OrderRow, limits: Limits, task: Task): boolean;
}

const features = import.meta.glob<{ default: Behaviour }>('./*/behaviour.ts', { eager: true });

/** Flies the ship for a tick if it has an order, and says whether it did. */
export function obeyOrder(world: World, ship: Entity, limits: Limits): boolean {
  if (!world.has(ship, Order)) return false;
  const order = world.get(ship, Order);
  if (order.target !== NO_ENTITY && world.resolve(order.target) === undefined) order.task = 'none';
  if (order.task === 'none') return false;

  const perform = (task: Task): boolean =>
    Object.values(features).some(
      ({ default: behaviour }) =>
        behaviour.tasks.includes(task) && behaviour.fly(world, ship, order, limits, task),
    );
  if (order.ward !== NO_ENTITY && perform('defend')) return true;
  if (!perform(order.task)) flyPlainly(takeHelm(world, ship, limits), order, memoryOf(world, ship));
  return true;
}
