/**
 * The gap between two convex shapes, by the method of Gilbert, Johnson and Keerthi. Rapier's own is
 * in 32 bits: it is millimetres off for a capsule, and metres off beside a box of a kilometre.
 */
import { rotate, unrotate } from '../../math/rotation';
import { quat, vec3 } from '../../math/vector';
import type { ReadonlyVec3 } from '../../math/vector';
import type { Core } from './core';
import { Simplex } from './simplex';
import type { Proximity } from './solid';

/** A core as another one sees it: placed in that one's own axes, at that one's scale. */
export class Visitor {
  core!: Core;
  readonly position = vec3.create();
  readonly rotation = quat.create();
  scale = NaN;
  /** A gap wider than this may be given as less than it is, though not as less than this. */
  limit = NaN;
}

const MAX_ROUNDS = 64;
/** The search ends when the distance is known to this share of itself. */
const PRECISION = 1e-10;
/** Cores nearer than this share of their size have no clear direction between them. */
const TOUCHING = 1e-10;
/** Cores that overlap are measured with the visitor shrunk to these shares, until they do not. */
const SHRINKINGS = [0.999, 0.98, 0.5, 0];

const simplex = new Simplex();
const toward = vec3.create();
const local = vec3.create();
const corner = vec3.create();

/** Gives false, and leaves `out` unset, if the cores touch or overlap. */
export function measureApart(out: Proximity, core: Core, visitor: Visitor, share = 1): boolean {
  const radii = core.radius + visitor.core.radius * visitor.scale;
  const touching = TOUCHING * (core.size + visitor.core.size * visitor.scale);
  vec3.normalize(toward, vec3.subtract(toward, visitor.position, core.middle));
  let distance = Infinity;
  simplex.count = 0;

  for (let round = 0; round < MAX_ROUNDS; round++) {
    const { point, source } = simplex.next;
    core.furthestPoint(source, toward);
    vec3.subtract(point, nearestCorner(visitor, toward, share), source);
    const least = point[0] * toward[0] + point[1] * toward[1] + point[2] * toward[2];
    if (round > 0 && least >= distance * (1 - PRECISION)) break;

    simplex.grow();
    if (least - radii > visitor.limit) {
      distance = least;
      break;
    }
    const nearer = Math.sqrt(simplex.squaredDistance);
    if (nearer <= touching) return false;
    if (nearer >= distance) break;
    distance = nearer;
    vec3.normalize(toward, simplex.nearest);
  }

  out.distance = distance - radii;
  vec3.copy(out.normal, toward);
  vec3.scaleAndAdd(out.point, simplex.source(out.point), out.normal, core.radius);
  return true;
}

/** In the axes of `core`. The depth of an overlap is exact while it is shallow, and rough after. */
export function measureConvex(out: Proximity, core: Core, visitor: Visitor): Proximity {
  if (measureApart(out, core, visitor)) return out;

  if (!measureShrunk(out, core, visitor)) {
    out.aim(core.middle, visitor.position);
    vec3.scaleAndAdd(out.point, core.furthestPoint(out.point, out.normal), out.normal, core.radius);
  }
  vec3.subtract(corner, nearestCorner(visitor, out.normal, 1), out.point);
  out.distance = Math.min(0, vec3.dot(corner, out.normal)) - visitor.core.radius * visitor.scale;
  return out;
}

function measureShrunk(out: Proximity, core: Core, visitor: Visitor): boolean {
  return SHRINKINGS.some((share) => measureApart(out, core, visitor, share));
}

/** The visitor's point that lies furthest against a direction. */
export function nearestCorner(visitor: Visitor, direction: ReadonlyVec3, share: number): vec3 {
  const { core, position, rotation, scale } = visitor;
  core.furthestPoint(corner, vec3.negate(local, unrotate(local, direction, rotation)));
  if (share !== 1) vec3.lerp(corner, core.middle, corner, share);
  return vec3.scaleAndAdd(corner, position, rotate(corner, corner, rotation), scale);
}
