/** What a pilot does about an order with nothing but its engines. */
import { poseOf, positionOf, radiusOf } from '../components/body';
import type { OrderRow } from '../components/order';
import type { Entity } from '../ecs';
import { transformPoint, untransformPoint } from '../math/pose';
import { vec3, ZERO } from '../math/vector';
import { flyAt, flyTo, goalOn } from '../steering';
import type { Destination, Helm, PilotMemory } from '../steering';

/** In radii of a gate: how far out on its axis a ship that comes from the side lines up. */
const RUN_UP = 3;
/** In radii of a guard: the gap that it leaves to its charge, when given no place. */
const GUARD_GAP = 8;

export function flyPlainly(helm: Helm, order: OrderRow, memory: PilotMemory): void {
  const goal = goalOf(helm, order);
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
      return beside(helm, target, order);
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

/** With no place given, the side that the ship is already on will do. */
function beside(helm: Helm, charge: Entity, { position, radius }: OrderRow): Destination {
  const { world } = helm;
  if (vec3.length(position) > 0) return { ...goalOn(world, charge, position), radius };

  const side = vec3.subtract(vec3.create(), helm.position, positionOf(world, charge));
  vec3.scale(side, vec3.normalize(side, side), radiusOf(world, charge) + GUARD_GAP * helm.radius);
  return { ...goalOn(world, charge, side), radius };
}
