/** The gap between two solids. */
import { untransformPoint } from '../../math/pose';
import { quat, UP, vec3 } from '../../math/vector';
import { measureConvex, nearestCorner, Visitor } from './convex-distance';
import { measureMesh } from './mesh-distance';
import { measureLocalPoint } from './point-distance';
import { Proximity } from './solid';
import type { Solid } from './solid';

/** Of two solids, the one of lower rank is measured from, and the other visits it. */
const RANKS = { plane: 0, triangles: 1, box: 2, hull: 2, capsule: 2, sphere: 3 };

const visitor = new Visitor();

/** The point of one solid that is nearest to another, with the normal from the one to the other. */
export class Gap extends Proximity {
  /** Set beforehand. A wider gap may be given as less than it is, but not as less than this. */
  limit = Infinity;
}

/** Of two triangle meshes, the smaller counts as its hull. */
export function measureSolids(out: Gap, a: Solid, b: Solid): Proximity {
  const order = RANKS[a.shape.kind] - RANKS[b.shape.kind];
  if (order > 0 || (order === 0 && a.size < b.size)) return measureSolids(out, b, a).reverse();

  visitor.core = b.core;
  visitor.scale = b.scale / a.scale;
  visitor.limit = out.limit / a.scale;
  vec3.scale(visitor.position, untransformPoint(visitor.position, b.position, a), 1 / a.scale);
  quat.multiply(visitor.rotation, quat.conjugate(visitor.rotation, a.rotation), b.rotation);

  const { shape } = a;
  if (shape.kind === 'triangles') measureMesh(out, shape, visitor);
  else if (shape.kind === 'hull' || (shape.kind !== 'plane' && b.shape.kind !== 'sphere')) {
    measureConvex(out, a.core, visitor);
  } else {
    measureLocalPoint(out, shape, nearestCorner(visitor, UP, 1));
    out.distance -= b.core.radius * visitor.scale;
  }
  return out.moveTo(a);
}
