/** Whether a plane can stand for a solid near some point. */
import { untransformPoint } from '../../math/pose';
import { readVec3, vec3, ZERO } from '../../math/vector';
import type { ReadonlyVec3 } from '../../math/vector';
import type { Shape, Triangles } from '../../shapes/shape';
import { measureApart } from './convex-distance';
import { measureLocalPoint, visitorAt } from './point-distance';
import { Proximity } from './solid';
import type { Solid } from './solid';
import { treeOf } from './triangle-tree';

/** Across this share of its radius, a sphere curves by less than 32 bits can tell. */
const FLAT_SHARE = 8e-4;
/** The slope by which a face may bend, since meshes are stored in 32 bits. */
const MAX_BEND = 1e-5;

const center = vec3.create();
const along = vec3.create();
const across = vec3.create();
const spare = vec3.create();
const face = new Proximity();
const probe = new Proximity();

/** True if all of the solid's surface that lies within `range` of a point outside it is one plane. */
export function isFlatAround(solid: Solid, point: ReadonlyVec3, range: number): boolean {
  const { shape, scale } = solid;
  if (shape.kind === 'plane') return true;
  if (shape.kind === 'sphere') return range < FLAT_SHARE * solid.size;

  const reach = range / scale;
  vec3.scale(center, untransformPoint(center, point, solid), 1 / scale);
  const { distance } = measureLocalPoint(face, shape, center, reach);
  if (!(distance > 0 && distance < reach)) return false;
  return spansSquare(shape, reach) && (shape.kind !== 'triangles' || hasNoBump(shape, reach));
}

/** True if the face reaches the corners of a square. For a convex shape, it then fills the square. */
function spansSquare(shape: Shape, reach: number): boolean {
  const { normal } = face;
  vec3.normalize(
    along,
    vec3.cross(along, normal, Math.abs(normal[1]) < 0.5 ? [0, 1, 0] : [1, 0, 0]),
  );
  for (let corner = 0; corner < 4; corner++) {
    vec3.scaleAndAdd(spare, center, along, Math.SQRT2 * reach);
    const { distance } = measureLocalPoint(probe, shape, spare, reach);
    if (Math.abs(distance - face.distance) > MAX_BEND * reach) return false;
    vec3.copy(along, vec3.cross(across, normal, along));
  }
  return true;
}

function hasNoBump(mesh: Shape & Triangles, reach: number): boolean {
  const tree = treeOf(mesh);
  const { items, length } = tree.findAlong(center, ZERO, reach);
  for (let index = 0; index < length; index++) {
    const triangle = tree.triangleAt(items[index]);
    if (!measureApart(probe, triangle, visitorAt(center))) return false;
    if (probe.distance > reach) continue;

    for (let corner = 0; corner < 3; corner++) {
      vec3.subtract(spare, readVec3(spare, triangle.points, corner), face.point);
      if (Math.abs(vec3.dot(spare, face.normal)) > MAX_BEND * vec3.length(spare)) return false;
    }
  }
  return true;
}
