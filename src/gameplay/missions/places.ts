/** Places that goals and actions speak of. */
import { positionOf, velocityOf } from '../../components/body';
import { reference, type Entity, type World } from '../../ecs';
import { vec3, ZERO, type ReadonlyVec3 } from '../../math/vector';
import type { Marker } from '../conditions';

export const MARK = reference({
  of: 'Entity',
  default: '',
  doc: 'An entity that the place moves with.',
});

/** Where a place is now, and how it moves. If its mark is gone, it counts from the origin. */
export function findPlace(
  world: World,
  { position, mark }: { position: ReadonlyVec3; mark: string },
): { position: ReadonlyVec3; velocity: ReadonlyVec3 } {
  const entity = world.find(mark);
  if (entity === undefined) return { position, velocity: ZERO };
  return {
    position: vec3.add(vec3.create(), positionOf(world, entity), position),
    velocity: velocityOf(world, entity),
  };
}

export function markerOn(world: World, entity: Entity): Marker {
  return { entity: world.refer(entity), position: positionOf(world, entity) };
}
