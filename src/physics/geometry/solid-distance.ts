/** The gap between two solids. */
import { untransformPoint } from '../../math/pose';
import { quat, UP } from '../../math/vector';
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

  visit(a, b);
  visitor.limit = out.limit / a.scale;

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

function visit(host: Solid, guest: Solid): void {
  const { position, rotation } = visitor;
  visitor.core = guest.core;
  visitor.scale = guest.scale / host.scale;
  untransformPoint(position, guest.position, host);
  for (let axis = 0; axis < 3; axis++) position[axis] /= host.scale;
  quat.multiply(rotation, quat.conjugate(rotation, host.rotation), guest.rotation);
}
