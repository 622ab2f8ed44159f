import { positionOf } from '../../components/body';
import type { World } from '../../ecs';
import { vec3 } from '../../math/vector';
import type { ReadonlyVec3 } from '../../math/vector';
import type { Camera } from '../../render/camera/camera';

/** How far the view is raised, as a drag in screen heights: about 30°. */
const RISE = 0.17;

/**
 * Pulls the camera back to take in paths, which lie behind the ship where the chase view would not
 * show them. Gives a function that puts the view back.
 */
export function lookOver(
  camera: Camera,
  world: World,
  points: readonly ReadonlyVec3[],
): () => void {
  const { subject, mode } = camera;
  if (subject === undefined) return () => {};
  const ship = positionOf(world, subject);
  const extent = Math.max(...points.map((point) => vec3.distance(point, ship)));

  camera.mode = 'orbit';
  camera.orbitBy(0, RISE * camera.height);
  camera.update(1);
  const range = extent / Math.tan(camera.fov / 2);
  camera.zoomBy(Math.max(1, range / vec3.distance(camera.position, ship)));

  return () => {
    if (camera.subject === undefined) return;
    camera.follow(camera.subject);
    camera.mode = mode;
  };
}
