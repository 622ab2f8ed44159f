/** Which entity is under the pointer: by what is drawn, so that a click through a gate misses it. */
import { Planet } from '../../../components/planet';
import { Renderable } from '../../../components/renderable';
import { Transform } from '../../../components/transform';
import { poseOf } from '../../../components/body';
import type { Entity, World } from '../../../ecs';
import { untransformPoint } from '../../../math/pose';
import { unrotate } from '../../../math/rotation';
import { readVec3, vec3, type ReadonlyVec3 } from '../../../math/vector';
import type { Geometry, Mesh } from '../../../meshes/mesh';
import { planetRadiusOf } from '../../../render/bounds';
import type { Lens } from '../../../render/camera/lens';
import { summaryOf } from '../../../render/instances/mesh-summary';
import type { Point } from '../../../ui/hud/pen';

/** A written entity that is this small on the screen is hit anywhere within its bounding sphere. */
const SMALL_PIXELS = 40;

/** `pixels` is how far beside such an entity the pointer may be. */
export function entityAt(
  world: World,
  meshes: readonly Mesh[],
  lens: Lens,
  { x, y }: Point,
  pixels: number,
): Entity | undefined {
  const ray = lens.rayThrough(x, y);
  const { position, scale } = world.readColumns(Transform);
  const { mesh, visible } = world.readColumns(Renderable);
  const radii = meshes.map((each) => summaryOf(each).radius);
  const planets = new Set(world.query(Planet));
  const offset = vec3.create();
  const across = vec3.create();
  let nearest: { entity?: Entity; distance: number } = { distance: Infinity };

  function consider(entity: Entity, radius: number): void {
    vec3.subtract(offset, readVec3(offset, position, entity), lens.position);
    const along = vec3.dot(offset, ray);
    const miss = vec3.length(vec3.cross(across, offset, ray));
    const perPixel = along / lens.pixelsPerMetre(1);
    if (along < -radius || miss > radius + pixels * Math.max(0, perPixel)) return;
    if (along - radius > nearest.distance) return;

    let distance = Infinity;
    if (radius < SMALL_PIXELS * perPixel && world.entities.origins[entity] > 0) distance = along;
    else if (!planets.has(entity))
      distance = distanceToMesh(world, entity, meshes[mesh[entity]], lens, ray);
    else if (miss < radius) distance = along - Math.sqrt(radius * radius - miss * miss);
    if (distance > 0 && distance < nearest.distance) nearest = { entity, distance };
  }

  for (const planet of planets) consider(planet, planetRadiusOf(world, planet));
  for (const entity of world.query(Renderable)) {
    if (visible[entity] && !planets.has(entity))
      consider(entity, radii[mesh[entity]] * scale[entity]);
  }
  return nearest.entity;
}

function distanceToMesh(
  world: World,
  entity: Entity,
  { parts }: Mesh,
  lens: Lens,
  ray: ReadonlyVec3,
): number {
  const pose = poseOf(world, entity);
  const scale = world.readColumns(Transform).scale[entity];
  const origin = untransformPoint(vec3.create(), lens.position, pose);
  const direction = unrotate(vec3.create(), ray, pose.rotation);
  vec3.scale(origin, origin, 1 / scale);
  const distances = parts.map(({ geometry }) => distanceToTriangles(geometry, origin, direction));
  return scale * Math.min(...distances);
}

/** The Möller–Trumbore test, for either side of each triangle. */
function distanceToTriangles(
  { positions, indices }: Geometry,
  origin: ReadonlyVec3,
  direction: ReadonlyVec3,
): number {
  const [corner, edgeU, edgeV, p, q] = Array.from({ length: 5 }, () => vec3.create());
  let nearest = Infinity;
  for (let at = 0; at < indices.length; at += 3) {
    readVec3(corner, positions, indices[at]);
    vec3.subtract(edgeU, readVec3(edgeU, positions, indices[at + 1]), corner);
    vec3.subtract(edgeV, readVec3(edgeV, positions, indices[at + 2]), corner);
    const fromCorner = vec3.subtract(corner, origin, corner);
    const determinant = vec3.dot(edgeU, vec3.cross(p, direction, edgeV));
    const u = vec3.dot(fromCorner, p) / determinant;
    const v = vec3.dot(direction, vec3.cross(q, fromCorner, edgeU)) / determinant;
    const distance = vec3.dot(edgeV, q) / determinant;
    if (u >= 0 && v >= 0 && u + v <= 1 && distance > 0) nearest = Math.min(nearest, distance);
  }
  return nearest;
}
