import type { Entity, World } from '../../ecs';
import type { Pose } from '../../math/pose';
import { vec3 } from '../../math/vector';
import { blendedPose } from '../blended-pose';
import type { Frame } from '../layer';

/** Where the frame draws an entity, less the camera's position: small enough for 32 bits. */
export function poseFromCamera(world: World, entity: Entity, { blend, camera }: Frame): Pose {
  const pose = blendedPose(world, entity, blend);
  vec3.subtract(pose.position, pose.position, camera.position);
  return pose;
}
