/** How code gives an entity a parent, and takes it away again. */
import { Attached, parentOf } from '../components/attached';
import { modelOf, poseOf, teleport } from '../components/body';
import { Collider } from '../components/collider';
import { RelativeMotion } from '../components/relative-motion';
import { RigidBody } from '../components/rigid-body';
import { Transform } from '../components/transform';
import type { EntityOrRef, World } from '../ecs';
import { composePoses, createPose, invertPose, type ReadonlyPose } from '../math/pose';
import { moveAfterAncestors } from './children';

/** Makes an entity a child of another: where it stands, or else at a pose in that one's axes. */
export function attach(
  world: World,
  child: EntityOrRef,
  parent: EntityOrRef,
  pose: Partial<ReadonlyPose> = {},
): void {
  const id = world.idOf(child);
  for (let above = world.resolve(parent); above !== undefined; above = parentOf(world, above)) {
    if (above === id)
      throw new Error('an entity cannot be attached to itself, or to one that it holds');
  }

  const held = createPose();
  composePoses(held, invertPose(held, poseOf(world, parent)), poseOf(world, child));
  const { position = held.position, rotation = held.rotation } = pose;
  const parentScale = world.get(parent, Transform).scale;
  const transform = world.get(child, Transform);
  world.add(child, Attached, { parent, position, rotation, parentScale });
  world.remove(child, RelativeMotion);
  moveAfterAncestors(world, id);
  if (pose.position || pose.rotation) teleport(world, child, transform.position);
}

/**
 * Lets a child go. A body flies on with the velocity and spin of its place, and is dynamic unless
 * it has a plane or a triangle mesh. An entity with no parent is left alone.
 */
export function detach(world: World, child: EntityOrRef): void {
  if (parentOf(world, child) === undefined) return;
  // One that is being moved has that motion in its velocity already, though it may have been cleared.
  if (!isMoved(world, child)) moveAfterAncestors(world, world.idOf(child));
  world.remove(child, Attached);
  world.remove(child, RelativeMotion);
  if (!world.has(child, RigidBody) || !world.has(child, Collider)) return;
  if (modelOf(world, child).shapes.every(({ kind }) => kind !== 'plane' && kind !== 'triangles'))
    world.get(child, RigidBody).type = 'dynamic';
}

function isMoved(world: World, entity: EntityOrRef): boolean {
  const parent = parentOf(world, entity);
  return parent !== undefined && (world.has(entity, RelativeMotion) || isMoved(world, parent));
}
