/** Entities that ride on a parent. */
import { Attached, parentOf, rootOf } from '../components/attached';
import { angularVelocityOf, centerOfMassOf, poseOf, velocityOf } from '../components/body';
import { KINEMATIC, RigidBody } from '../components/rigid-body';
import { Transform } from '../components/transform';
import type { Entity, World } from '../ecs';
import { composePoses, createPose } from '../math/pose';
import { readQuat, readVec3, vec3, writeQuat, writeVec3 } from '../math/vector';

const pose = createPose();

/** Puts each rider where its parent now holds it, and destroys those whose parent is gone. */
export function carryRiders(world: World): void {
  for (const rider of world.query(Attached, Transform)) carry(world, rider);
}

function carry(world: World, rider: Entity): void {
  const parent = parentOf(world, rider);
  if (parent === undefined) return world.destroy(rider);
  // Ids are reused, so a parent may come after its rider.
  if (parent > rider && world.has(parent, Attached)) carry(world, parent);
  if (world.isLeaving(parent)) world.destroy(rider);

  const offset = world.readColumns(Attached);
  readVec3(pose.position, offset.position, rider);
  readQuat(pose.rotation, offset.rotation, rider);
  composePoses(pose, poseOf(world, parent), pose);
  const { position, rotation } = world.columns(Transform, rider);
  writeVec3(position, rider, pose.position);
  writeQuat(rotation, rider, pose.rotation);
  if (world.has(rider, RigidBody)) moveWithCarrier(world, rider);
}

/** A rider that is a body pushes others as a kinematic one, at the speed of its seat. */
function moveWithCarrier(world: World, rider: Entity): void {
  const carrier = rootOf(world, rider);
  const spin = angularVelocityOf(world, carrier);
  const seat = velocityOf(world, carrier);
  if (world.has(carrier, RigidBody)) {
    const arm = centerOfMassOf(world, rider);
    vec3.subtract(arm, arm, centerOfMassOf(world, carrier));
    vec3.add(seat, seat, vec3.cross(arm, spin, arm));
  }

  const { type, velocity, angularVelocity } = world.columns(RigidBody, rider);
  type[rider] = KINEMATIC;
  writeVec3(velocity, rider, seat);
  writeVec3(angularVelocity, rider, spin);
}
