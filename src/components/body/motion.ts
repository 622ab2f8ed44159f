/** Reading and setting a body's pose and motion from a controller. */
import type { EntityOrRef, World } from '../../ecs';
import { composePoses, createPose, transformPoint } from '../../math/pose';
import type { Pose } from '../../math/pose';
import { rotate, unrotate } from '../../math/rotation';
import { NOSE, quat, readQuat, readVec3, vec3 } from '../../math/vector';
import type { ReadonlyQuat, ReadonlyVec3 } from '../../math/vector';
import { PhysicsModels } from '../../shapes/physics-model';
import type { PhysicsModel } from '../../shapes/physics-model';
import { Attached } from '../attached';
import { Collider } from '../collider';
import { RigidBody } from '../rigid-body';
import { forgetPreviousPose, Transform } from '../transform';

export function positionOf(world: World, entity: EntityOrRef, out = vec3.create()): vec3 {
  return readVec3(out, world.readColumns(Transform).position, world.idOf(entity));
}

export function rotationOf(world: World, entity: EntityOrRef, out = quat.create()): quat {
  return readQuat(out, world.readColumns(Transform).rotation, world.idOf(entity));
}

export function poseOf(world: World, entity: EntityOrRef): Pose {
  return { position: positionOf(world, entity), rotation: rotationOf(world, entity) };
}

/** Zero for an entity that is not a body. */
export function velocityOf(world: World, entity: EntityOrRef, out = vec3.create()): vec3 {
  if (!world.has(entity, RigidBody)) return vec3.zero(out);
  return readVec3(out, world.readColumns(RigidBody).velocity, world.idOf(entity));
}

export function angularVelocityOf(world: World, entity: EntityOrRef, out = vec3.create()): vec3 {
  if (!world.has(entity, RigidBody)) return vec3.zero(out);
  return readVec3(out, world.readColumns(RigidBody).angularVelocity, world.idOf(entity));
}

/** Takes a direction from the entity's axes to the world's. */
export function toWorld(world: World, entity: EntityOrRef, local: ReadonlyVec3): vec3 {
  return rotate(vec3.create(), local, rotationOf(world, entity));
}

/** Takes a direction from the world's axes to the entity's. */
export function toLocal(world: World, entity: EntityOrRef, direction: ReadonlyVec3): vec3 {
  return unrotate(vec3.create(), direction, rotationOf(world, entity));
}

export function noseOf(world: World, entity: EntityOrRef): vec3 {
  return toWorld(world, entity, NOSE);
}

export function forwardSpeed(world: World, entity: EntityOrRef): number {
  return vec3.dot(velocityOf(world, entity), noseOf(world, entity));
}

export function modelOf(world: World, body: EntityOrRef): PhysicsModel {
  return world.resource(PhysicsModels)[world.readColumns(Collider).model[world.idOf(body)]];
}

/** Of the sphere about its position that holds its shapes; 0 if it has none. */
export function radiusOf(world: World, entity: EntityOrRef): number {
  if (!world.has(entity, Collider)) return 0;
  return modelOf(world, entity).radius * world.readColumns(Transform).scale[world.idOf(entity)];
}

export function centerOfMassOf(world: World, body: EntityOrRef): vec3 {
  const { scale } = world.readColumns(Transform);
  const local = vec3.scale(
    vec3.create(),
    modelOf(world, body).centerOfMass,
    scale[world.idOf(body)],
  );
  return transformPoint(local, local, poseOf(world, body));
}

/** The torque that gives an angular acceleration, or the momentum of a spin; in the body's axes. */
export function timesInertia(world: World, body: EntityOrRef, local: ReadonlyVec3): vec3 {
  const { unitInertia, inertiaAxes } = modelOf(world, body);
  const scale = world.readColumns(Transform).scale[world.idOf(body)];
  const result = unrotate(vec3.create(), local, inertiaAxes);
  vec3.multiply(result, result, unitInertia);
  vec3.scale(result, result, world.readColumns(RigidBody).mass[world.idOf(body)] * scale * scale);
  return rotate(result, result, inertiaAxes);
}

/** Moves an entity and its children at once: no frame shows it on the way, and it passes no target. */
export function teleport(
  world: World,
  entity: EntityOrRef,
  position: ReadonlyVec3,
  rotation?: ReadonlyQuat,
): void {
  const transform = world.get(entity, Transform);
  vec3.copy(transform.position, position);
  if (rotation) quat.copy(transform.rotation, rotation);
  forgetPreviousPose(world, world.idOf(entity));

  for (const child of world.query(Attached, Transform)) {
    if (world.readColumns(Attached).parent[child] !== world.refer(entity)) continue;
    const pose = composePoses(createPose(), transform, world.get(child, Attached));
    teleport(world, child, pose.position, pose.rotation);
  }
}
