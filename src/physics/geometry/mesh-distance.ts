/** The gap between a triangle mesh, which is a surface with no inside, and a convex shape. */
import { readVec3, vec3, ZERO } from '../../math/vector';
import type { ReadonlyVec3 } from '../../math/vector';
import type { Shape, Triangles } from '../../shapes/shape';
import { measureConvex } from './convex-distance';
import type { Visitor } from './convex-distance';
import { Proximity } from './solid';
import { treeOf } from './triangle-tree';

/** The nearest of this many vertices bounds the search when nothing else does. */
const SAMPLES = 64;

const candidate = new Proximity();
const vertex = vec3.create();

/** In the mesh's axes. With nothing within the visitor's limit, gives the limit and no normal. */
export function measureMesh(out: Proximity, mesh: Shape & Triangles, visitor: Visitor): Proximity {
  const { position, limit } = visitor;
  const size = visitor.core.size * visitor.scale;
  const tree = treeOf(mesh);
  const range = Math.min(limit, sampledDistance(mesh, position) + size);
  const { items, length } = tree.findAlong(position, ZERO, (range + size) * (1 + 1e-9));

  out.distance = limit;
  vec3.copy(out.point, position);
  vec3.zero(out.normal);
  for (let index = 0; index < length; index++) {
    if (tree.leastDistance(items[index], position) - size >= out.distance) continue;
    visitor.limit = Math.max(out.distance, 0);
    measureConvex(candidate, tree.triangleAt(items[index]), visitor);
    if (candidate.distance < out.distance) out.copy(candidate);
  }
  return out;
}

function sampledDistance({ positions, indices }: Triangles, point: ReadonlyVec3): number {
  let least = Infinity;
  for (let index = 0; index < indices.length; index += Math.ceil(indices.length / SAMPLES)) {
    least = Math.min(least, vec3.distance(readVec3(vertex, positions, indices[index]), point));
  }
  return least;
}
