/** Walks up and down a ship's nested entities. */
import { childrenOf, parentOf } from '../../components/attached';
import { velocityOf } from '../../components/body';
import { RigidBody } from '../../components/rigid-body';
import { sightingOf } from '../../components/sighting';
import type { Entity, World } from '../../ecs';
import { vec3 } from '../../math/vector';
import { displacement } from '../../steering';

/** The entity, its parent, and so on up to its root. */
export function withAncestors(world: World, entity: Entity): Entity[] {
  const parent = parentOf(world, entity);
  return parent === undefined ? [entity] : [entity, ...withAncestors(world, parent)];
}

export function withDescendants(world: World, parent: Entity): Entity[] {
  const family = [parent];
  for (const child of childrenOf(world, parent)) family.push(...withDescendants(world, child));
  return family;
}

export function isWithin(world: World, child: Entity, ancestor: Entity): boolean {
  return withAncestors(world, child).includes(ancestor);
}

/** As `velocityOf`, but a child that is no body has the speed of its place on its ship. */
export function carriedVelocityOf(world: World, entity: Entity): vec3 {
  if (world.has(entity, RigidBody)) return velocityOf(world, entity);
  const { position, centerOfMass, velocity, angularVelocity } = sightingOf(world, entity);
  const arm = displacement(centerOfMass, position);
  return vec3.add(arm, velocity, vec3.cross(arm, angularVelocity, arm));
}
