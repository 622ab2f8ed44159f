/** Interpolation: `blend` of the way from an entity's pose a tick ago to its pose now. */
import type { Entity, World } from '../ecs';
import { createPose, type Pose } from '../math/pose';
import { quat, readQuat, readVec3, vec3 } from '../math/vector';
import { drawnPoses } from './corrections';

const latestPosition = vec3.create();
const latestRotation = quat.create();

/** Where a frame draws the entity: its position, interpolated by the frame's `blend`. */
export function blendedPosition(
  world: World,
  entity: Entity,
  blend: number,
  out = vec3.create(),
): vec3 {
  const { position, previousPosition } = drawnPoses(world);
  readVec3(out, previousPosition, entity);
  return vec3.lerp(out, out, readVec3(latestPosition, position, entity), blend);
}

/** The entity's rotation, interpolated by the frame's `blend`. */
export function blendedRotation(
  world: World,
  entity: Entity,
  blend: number,
  out = quat.create(),
): quat {
  const { rotation, previousRotation } = drawnPoses(world);
  readQuat(out, previousRotation, entity);
  readQuat(latestRotation, rotation, entity);
  // The same interpolation as in the instance rows, so that a flame stays on its nozzle.
  if (quat.dot(out, latestRotation) < 0) quat.scale(latestRotation, latestRotation, -1);
  return quat.normalize(out, quat.lerp(out, out, latestRotation, blend));
}

/** The entity's position and rotation, interpolated by the frame's `blend`. */
export function blendedPose(world: World, entity: Entity, blend: number, out = createPose()): Pose {
  blendedPosition(world, entity, blend, out.position);
  blendedRotation(world, entity, blend, out.rotation);
  return out;
}
