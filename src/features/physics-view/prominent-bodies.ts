import { Collider } from '../../components/collider';
import { Transform } from '../../components/transform';
import type { Entity, World } from '../../ecs';
import { rotate } from '../../math/rotation';
import { NOSE, vec3 } from '../../math/vector';
import { BODY } from '../../physics/bodies';
import type { Camera } from '../../render/camera/camera';
import { PhysicsModels } from '../../shapes/physics-model';

/** A body with a smaller radius on screen has no shape to see. */
const MIN_PIXELS = 4;
/** More than this hide one another. */
const MAX_BODIES = 100;

/** The bodies in view that look largest, largest first. Each of the rest costs one distance. */
export function prominentBodies(
  world: World,
  camera: Camera,
  width: number,
  height: number,
): Entity[] {
  const { position, scale } = world.readColumns(Transform);
  const { model } = world.readColumns(Collider);
  const models = world.resource(PhysicsModels);
  const focalLength = camera.pixelsPerMetre(1);
  const ahead = rotate(vec3.create(), NOSE, camera.rotation);
  const toCorner = Math.atan(Math.hypot(width, height) / 2 / focalLength);

  const found: { body: Entity; size: number }[] = [];
  const bodies = world.query(...BODY);
  const [eyeX, eyeY, eyeZ] = camera.position;
  for (let index = 0; index < bodies.length; index++) {
    const body = bodies[index];
    const x = position[3 * body] - eyeX;
    const y = position[3 * body + 1] - eyeY;
    const z = position[3 * body + 2] - eyeZ;
    const distance = Math.sqrt(x * x + y * y + z * z);
    // The sine of the angle from its centre to its edge; 1 from inside.
    const size = Math.min(1, (models[model[body]].radius * scale[body]) / distance);
    if (size * focalLength < MIN_PIXELS) continue;

    const offAxis = Math.acos((x * ahead[0] + y * ahead[1] + z * ahead[2]) / distance);
    if (size === 1 || offAxis - Math.asin(size) < toCorner) found.push({ body, size });
  }
  found.sort((a, b) => b.size - a.size);
  return found.slice(0, MAX_BODIES).map(({ body }) => body);
}
