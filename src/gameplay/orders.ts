/** How a pilot obeys an `Order`, and how a feature teaches pilots a task. */
import { poseOf, positionOf } from '../components/body';
import { Order, type OrderRow } from '../components/order';
import { defineCache, defineComponent, NO_ENTITY } from '../ecs';
import type { Entity, EntityOrRef, World } from '../ecs';
import { transformPoint, untransformPoint } from '../math/pose';
import { vec3, ZERO } from '../math/vector';
import { flyAt, flyTo, goalOn, PILOT_STATE, takeHelm } from '../steering';
import type { Destination, Helm, Limits, PilotMemory } from '../steering';
import { guardOffset, mustLead } from './following';

/** `defend` comes before the task of any order that has a ward. */
export type Task = OrderRow['task'] | 'defend';

/** A feature's own way of doing some tasks. */
export interface Behaviour {
  readonly tasks: readonly Task[];
  /** Steers for one tick. Returns false to leave the ship to the plain way of doing the task. */
  fly(world: World, ship: Entity, order: OrderRow, limits: Limits, task: Task): boolean;
}

const Behaviours = defineCache<Behaviour[]>({ create: () => [] });

/** Teaches every pilot in the world a behaviour. Call it from a system's `start`. */
export function addBehaviour(world: World, behaviour: Behaviour): void {
  world.resource(Behaviours).push(behaviour);
}

/** Flies the ship for a tick if it has an order, and says whether it did. */
export function obeyOrder(world: World, entity: EntityOrRef, limits: Limits): boolean {
  const ship = world.idOf(entity);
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
export function memoryOf(world: World, ship: EntityOrRef): PilotMemory {
  if (!world.has(ship, OrderMemory)) world.add(ship, OrderMemory);
  return world.get(ship, OrderMemory);
}

/** In radii of a gate: how far out on its axis a ship that comes from the side lines up. */
const RUN_UP = 3;

/** What a pilot does about an order with nothing but its engines. */
function flyPlainly(helm: Helm, order: OrderRow, memory: PilotMemory): void {
  const goal = mustLead(helm.world, helm.entity) ? undefined : goalOf(helm, order);
  if (goal) flyTo(helm, goal, memory);
  else flyAt(helm, { velocity: ZERO }, memory);
}

function goalOf(helm: Helm, order: OrderRow): Destination | undefined {
  const { world } = helm;
  const { task, position, radius } = order;
  const target = world.resolve(order.target);
  if (target === undefined) return task === 'reach' ? { position, radius } : undefined;

  switch (task) {
    case 'reach':
      return { ...goalOn(world, target, position), radius };
    case 'pass':
      return throughGate(helm, target, order);
    case 'attack':
      return { ...goalOn(world, target), radius: helm.radius, passSpeed: Infinity, ignore: target };
    default:
      return { ...goalOn(world, target, guardOffset(world, helm.entity, target, order)), radius };
  }
}

function throughGate(helm: Helm, gate: Entity, { radius, next }: OrderRow): Destination {
  const { world } = helm;
  const pose = poseOf(world, gate);
  const [along, y, z] = untransformPoint(vec3.create(), helm.position, pose);
  const onAxis = (radii: number): vec3 =>
    transformPoint(vec3.create(), [(along < 0 ? -radii : radii) * radius, 0, 0], pose);
  const goal = { ...goalOn(world, gate), radius: radius / 2 };

  const isSideOn = vec3.length([0, y, z]) > 1.5 * Math.abs(along) + radius;
  if (isSideOn) return { ...goal, position: onAxis(RUN_UP), radius, next: goal.position };

  const following = world.resolve(next);
  const isOnward = following !== undefined && following !== gate;
  return { ...goal, next: isOnward ? positionOf(world, following) : onAxis(-4 * RUN_UP) };
}
