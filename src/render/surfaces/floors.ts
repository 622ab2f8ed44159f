import { radiusOf } from '../../components/body';
import { Collider } from '../../components/collider';
import type { Entity, World } from '../../ecs';

/** Whether the entity is a body with a `Plane`, and so has no size or middle. */
export function isFloor(world: World, entity: Entity): boolean {
  return radiusOf(world, entity) === Infinity;
}

export function floorsOf(world: World): Uint32Array {
  return world.query(Collider).filter((body) => isFloor(world, body));
}
