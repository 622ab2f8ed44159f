import quickHull from 'quickhull3d';
import { readVec3, vec3 } from '../math/vector';
import { gather } from './geometry';
import type { Geometry } from './mesh';

/** Thinner than this part of its length, a mesh has no depth beyond the rounding of its vertices. */
const FLATNESS = 1e-5;

/** The closed convex surface round some vertices; `undefined` if they all lie in one plane. */
export function convexHull(
  positions: Float32Array,
): Pick<Geometry, 'positions' | 'indices'> | undefined {
  if (isFlat(positions)) return undefined;

  const corners = quickHull(pointsOf(positions) as [number, number, number][]).flat();
  const kept = [...new Set(corners)];
  const newIndices = new Map(kept.map((vertex, index) => [vertex, index]));
  return {
    positions: gather(positions, 3, Uint32Array.from(kept)),
    indices: Uint32Array.from(corners, (vertex) => newIndices.get(vertex)!),
  };
}

export function pointsOf(positions: Float32Array): vec3[] {
  return Array.from({ length: positions.length / 3 }, (_, vertex) =>
    readVec3(vec3.create(), positions, vertex),
  );
}

/** Finds the longest direction and squashes it away, twice; what is left is the thickness. */
function isFlat(positions: Float32Array): boolean {
  const offsets = pointsOf(positions);
  const origin = vec3.clone(offsets[0]);
  for (const offset of offsets) vec3.subtract(offset, offset, origin);

  const [length, , thickness] = [0, 1, 2].map(() => {
    const longest = offsets.reduce((a, b) => (vec3.length(b) > vec3.length(a) ? b : a));
    const extent = vec3.length(longest);
    const along = vec3.normalize(vec3.create(), longest);
    for (const offset of offsets) vec3.scaleAndAdd(offset, offset, along, -vec3.dot(offset, along));
    return extent;
  });
  return !(thickness > length * FLATNESS);
}
