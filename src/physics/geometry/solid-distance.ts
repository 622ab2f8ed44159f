/** The gap between two solids. */
import { rotate } from '../../math/rotation';
import { UP, vec3 } from '../../math/vector';
import { extentOf, furthestPoint } from './extent';
import { measurePoint } from './point-distance';
import { fromVector, rapierShape, toRotation, toVector } from './rapier-shapes';
import type { Proximity, Solid } from './solid';

const direction = vec3.create();
const corner = vec3.create();

/**
 * Finds the point of `a` that is nearest to `b`, with the normal from `a` to `b`.
 * A gap that is wider than `limit` may be given as less than it is, but not as less than `limit`.
 */
export function measureSolids(out: Proximity, a: Solid, b: Solid, limit: number): Proximity {
  if (isMeasuredBackwards(a, b)) {
    measureSolids(out, b, a, limit);
    vec3.scaleAndAdd(out.point, out.point, out.normal, out.distance);
    vec3.negate(out.normal, out.normal);
    return out;
  }

  if (a.shape.kind === 'plane') {
    if (b.shape.kind === 'plane') return noneWithin(out, a, limit);
    vec3.negate(direction, rotate(direction, UP, a.rotation));
    return measurePoint(out, a, furthestPoint(corner, b, direction));
  }
  if (isCheaplyApart(out, a, b, limit)) return out;
  if (b.shape.kind !== 'sphere') return measureInRapier(out, a, b, limit);

  measurePoint(out, a, b.position);
  out.distance -= b.shape.radius * b.scale;
  return out;
}

/** A plane is best put first, and a sphere last. */
function isMeasuredBackwards({ shape: a }: Solid, { shape: b }: Solid): boolean {
  return a.kind !== b.kind && (b.kind === 'plane' || a.kind === 'sphere');
}

/** Most solids that are near each other are clear of each other along the line between their centres. */
function isCheaplyApart(out: Proximity, a: Solid, b: Solid, limit: number): boolean {
  const { kind } = a.shape;
  if (kind === 'sphere' || kind === 'triangles' || b.shape.kind === 'triangles') return false;

  vec3.normalize(out.normal, vec3.subtract(out.normal, b.position, a.position));
  furthestPoint(out.point, a, out.normal);
  furthestPoint(corner, b, vec3.negate(direction, out.normal));
  out.distance = vec3.dot(vec3.subtract(corner, corner, out.point), out.normal);
  return out.distance > limit;
}

function measureInRapier(out: Proximity, a: Solid, b: Solid, limit: number): Proximity {
  // Its 32 bits go furthest with the smaller solid at the origin.
  const isASmaller = extentOf(a.shape) * a.scale < extentOf(b.shape) * b.scale;
  const origin = isASmaller ? a.position : b.position;
  const contact = rapierShape(a.shape, a.scale).contactShape(
    toVector(vec3.subtract(corner, a.position, origin)),
    toRotation(a.rotation),
    rapierShape(b.shape, b.scale),
    toVector(vec3.subtract(corner, b.position, origin)),
    toRotation(b.rotation),
    limit,
  );
  if (!contact) return noneWithin(out, a, limit);

  out.distance = contact.distance;
  vec3.add(out.point, fromVector(out.point, contact.point1), origin);
  fromVector(out.normal, contact.normal1);
  return out;
}

function noneWithin(out: Proximity, solid: Solid, limit: number): Proximity {
  out.distance = limit;
  vec3.copy(out.point, solid.position);
  vec3.zero(out.normal);
  return out;
}
