import type { Entity, World } from '../../ecs';
import type { Pose } from '../../math/pose';
import { vec3 } from '../../math/vector';
import { blendedPose } from '../../render/blended-pose';
import type { SceneFrame } from '../../render/layer';

/** Where the frame draws an entity, less the camera's position: small enough for 32 bits. */
export function poseFromCamera(world: World, entity: Entity, { blend, camera }: SceneFrame): Pose {
  const pose = blendedPose(world, entity, blend);
  vec3.subtract(pose.position, pose.position, camera.position);
  return pose;
}
