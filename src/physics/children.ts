/** Entities that are attached to a parent. */
import { Attached, parentOf, rootOf } from '../components/attached';
import { angularVelocityOf, centerOfMassOf, poseOf, velocityOf } from '../components/body';
import { KINEMATIC, RigidBody } from '../components/rigid-body';
import { Transform } from '../components/transform';
import type { Entity, World } from '../ecs';
import { composePoses, createPose } from '../math/pose';
import { readQuat, readVec3, vec3, writeQuat, writeVec3 } from '../math/vector';

const pose = createPose();

/** Puts each child where its parent now holds it, and destroys those whose parent is gone. */
export function moveChildren(world: World): void {
  for (const child of world.query(Attached, Transform)) moveChild(world, child);
}

function moveChild(world: World, child: Entity): void {
  const parent = parentOf(world, child);
  if (parent === undefined) return world.destroy(child);
  // Ids are reused, so a parent may come after its child.
  if (parent > child && world.has(parent, Attached)) moveChild(world, parent);
  if (world.isLeaving(parent)) world.destroy(child);

  const offset = world.readColumns(Attached);
  readVec3(pose.position, offset.position, child);
  readQuat(pose.rotation, offset.rotation, child);
  composePoses(pose, poseOf(world, parent), pose);
  const { position, rotation } = world.columns(Transform, child);
  writeVec3(position, child, pose.position);
  writeQuat(rotation, child, pose.rotation);
  if (world.has(child, RigidBody)) moveWithRoot(world, child);
}

/** A child that is a body pushes others as a kinematic one, at the speed of its place. */
function moveWithRoot(world: World, child: Entity): void {
  const root = rootOf(world, child);
  const spin = angularVelocityOf(world, root);
  const carried = velocityOf(world, root);
  if (world.has(root, RigidBody)) {
    const arm = centerOfMassOf(world, child);
    vec3.subtract(arm, arm, centerOfMassOf(world, root));
    vec3.add(carried, carried, vec3.cross(arm, spin, arm));
  }

  const { type, velocity, angularVelocity } = world.columns(RigidBody, child);
  type[child] = KINEMATIC;
  writeVec3(velocity, child, carried);
  writeVec3(angularVelocity, child, spin);
}
