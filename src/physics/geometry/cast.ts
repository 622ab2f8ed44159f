/** Moving a ball in a straight line until it meets a solid. */
import * as RAPIER from '@dimforge/rapier3d-deterministic';
import { untransformPoint } from '../../math/pose';
import { rotate, unrotate } from '../../math/rotation';
import { vec3 } from '../../math/vector';
import type { ReadonlyVec3 } from '../../math/vector';
import { extentOf } from './extent';
import { measurePoint } from './point-distance';
import { fromVector, ORIGIN, rapierShape, toVector, UNTURNED } from './rapier-shapes';
import type { Proximity, Solid } from './solid';

export interface Cast {
  from: ReadonlyVec3;
  travel: ReadonlyVec3;
  /** 0 for a ray. */
  radius: number;
}

/** A cast that only grazes halves its distance in each step, so this many reach the last bit. */
const MAX_STEPS = 64;
const ARRIVED = 1e-9;

const center = vec3.create();
const heading = vec3.create();

/** The share of its travel after which the ball touches, or Infinity. Sets `out` if it does. */
export function castAtSolid(out: Proximity, solid: Solid, cast: Cast): number {
  const { kind } = solid.shape;
  const isMesh = kind === 'hull' || kind === 'triangles';
  return isMesh ? castAtMesh(out, solid, cast) : castAtConvex(out, solid, cast);
}

/** Newton's method. The distance to a convex solid is a convex function, so it never overshoots. */
function castAtConvex(out: Proximity, solid: Solid, { from, travel, radius }: Cast): number {
  let share = 0;
  for (let step = 0; step < MAX_STEPS; step++) {
    measurePoint(out, solid, vec3.scaleAndAdd(center, from, travel, share));
    const gap = out.distance - radius;
    if (gap <= ARRIVED) break;

    const closing = -vec3.dot(travel, out.normal);
    share += gap / closing;
    if (closing <= 0 || share > 1) return Infinity;
  }
  return share;
}

function castAtMesh(out: Proximity, solid: Solid, { from, travel, radius }: Cast): number {
  const { shape, scale } = solid;
  const length = vec3.length(travel);
  const reach = extentOf(shape) * scale + radius;
  const canStartInside = vec3.distance(from, solid.position) <= reach;
  if (canStartInside && measurePoint(out, solid, from).distance <= radius) return 0;
  if (length === 0) return Infinity;

  // Rapier's 32 bits are only given the part of the path that passes the mesh, at scale 1.
  untransformPoint(center, from, solid);
  unrotate(heading, vec3.scale(heading, travel, 1 / length), solid.rotation);
  const skipped = Math.max(0, -vec3.dot(center, heading) - reach);
  if (skipped > length) return Infinity;
  vec3.scale(center, vec3.scaleAndAdd(center, center, heading, skipped), 1 / scale);
  const limit = Math.min(length - skipped, 2 * reach) / scale;

  const distance = castInRapier(out.normal, rapierShape(shape, 1), radius / scale, limit);
  if (distance === Infinity) return Infinity;
  const share = (skipped + distance * scale) / length;
  rotate(out.normal, out.normal, solid.rotation);
  vec3.scaleAndAdd(
    out.point,
    vec3.scaleAndAdd(out.point, from, travel, share),
    out.normal,
    -radius,
  );
  return share;
}

/** From `center` along `heading`. */
function castInRapier(normal: vec3, mesh: RAPIER.Shape, radius: number, limit: number): number {
  const start = toVector(center);
  const direction = toVector(heading);
  if (radius === 0) {
    const ray = new RAPIER.Ray(start, direction);
    const hit = mesh.castRayAndGetNormal(ray, ORIGIN, UNTURNED, limit, true);
    if (hit) fromVector(normal, hit.normal);
    return hit?.timeOfImpact ?? Infinity;
  }

  const ball = new RAPIER.Ball(radius);
  const hit = mesh.castShape(
    ORIGIN,
    UNTURNED,
    ORIGIN,
    ball,
    start,
    UNTURNED,
    direction,
    0,
    limit,
    true,
  );
  if (hit) fromVector(normal, hit.normal1);
  return hit?.time_of_impact ?? Infinity;
}
