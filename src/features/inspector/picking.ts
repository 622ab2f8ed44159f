import { positionOf } from '../../components/body';
import { Transform } from '../../components/transform';
import type { Entity, World } from '../../ecs';
import { vec3 } from '../../math/vector';
import { rayCast } from '../../physics/queries';
import type { Camera } from '../../render/camera/camera';

/** A click this near to a far or shapeless entity counts as a hit. */
const TOLERANCE_PIXELS = 10;

/** The body under a point of the screen, or else the entity whose origin is nearest to it. */
export function pickEntity(world: World, camera: Camera, x: number, y: number): Entity | undefined {
  const ignore = camera.mode === 'cockpit' ? camera.subject : undefined;
  const ray = { origin: camera.position, direction: camera.rayThrough(x, y) };
  const hit = rayCast(world, ray, { ignore });
  if (hit) return hit.entity;

  const position = vec3.create();
  let nearest: Entity | undefined;
  let nearestPixels = TOLERANCE_PIXELS;
  for (const entity of world.query(Transform)) {
    const spot = camera.project(positionOf(world, entity, position));
    const pixels = Math.hypot(spot.x - x, spot.y - y);
    if (spot.isInFront && entity !== ignore && pixels < nearestPixels) {
      [nearest, nearestPixels] = [entity, pixels];
    }
  }
  return nearest;
}
