import { Collider } from '../../../components/collider';
import { PhysicsModels } from '../../../components/shapes/physics-model';
import { Transform } from '../../../components/transform';
import type { Entity, World } from '../../../ecs';
import { unrotate } from '../../../math/rotation';
import { readVec3, vec3 } from '../../../math/vector';
import type { Camera } from '../../../render/camera/camera';

/** A body with a smaller radius on screen has no shape to see. */
const MIN_PIXELS = 4;
/** More than this hide one another. */
const MAX_BODIES = 200;

const offset = vec3.create();

/** The bodies in view that look largest, largest first. Each of the rest costs one distance. */
export function prominentBodies(
  world: World,
  camera: Camera,
  width: number,
  height: number,
): Entity[] {
  const { position, scale } = world.columns(Transform);
  const { model } = world.columns(Collider);
  const models = world.resource(PhysicsModels);
  const focalLength = camera.pixelsPerMetre(1);
  const toCorner = Math.atan(Math.hypot(width, height) / 2 / focalLength);

  const found: { body: Entity; size: number }[] = [];
  for (const body of world.query(Collider)) {
    vec3.subtract(offset, readVec3(offset, position, body), camera.position);
    const distance = vec3.length(offset);
    // The sine of the angle from its centre to its edge; 1 from inside.
    const size = Math.min(1, (models[model[body]].radius * scale[body]) / distance);
    if (size * focalLength < MIN_PIXELS) continue;

    const offAxis = Math.acos(unrotate(offset, offset, camera.rotation)[0] / distance);
    if (size === 1 || offAxis - Math.asin(size) < toCorner) found.push({ body, size });
  }
  found.sort((a, b) => b.size - a.size);
  return found.slice(0, MAX_BODIES).map(({ body }) => body);
}
