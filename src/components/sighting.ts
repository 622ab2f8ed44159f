import type { EntityOrRef, World } from '../ecs';
import type { Sighting } from '../ecs/expression';
import { rootOf } from './attached';
import { angularVelocityOf, centerOfMassOf, poseOf, positionOf, velocityOf } from './body';
import { Collider } from './collider';

/** A copy of an entity's pose, and of the motion of the body that carries it. */
export function sightingOf(world: World, entity: EntityOrRef): Sighting {
  const root = rootOf(world, entity);
  return {
    ...poseOf(world, entity),
    centerOfMass: world.has(root, Collider) ? centerOfMassOf(world, root) : positionOf(world, root),
    velocity: velocityOf(world, root),
    angularVelocity: angularVelocityOf(world, root),
  };
}
