import { vec3 } from '../math/vector';

// prettier-ignore
const OCTAHEDRON = {
  corners: [[1, 0, 0], [-1, 0, 0], [0, 1, 0], [0, -1, 0], [0, 0, 1], [0, 0, -1]],
  faces: [[0, 2, 4], [2, 1, 4], [1, 3, 4], [3, 0, 4], [2, 0, 5], [1, 2, 5], [3, 1, 5], [0, 3, 5]],
};

/** A unit sphere with no seam and no crowded poles. Each subdivision splits a triangle in four. */
export function geodesicSphere(subdivisions: number): { directions: vec3[]; indices: Uint32Array } {
  const directions = OCTAHEDRON.corners.map(vec3.clone);
  const midpoints = new Map<number, number>();

  function midpoint(from: number, to: number): number {
    const edge = Math.min(from, to) * 0x10000 + Math.max(from, to);
    if (!midpoints.has(edge)) {
      const sum = vec3.add(vec3.create(), directions[from], directions[to]);
      midpoints.set(edge, directions.push(vec3.normalize(sum, sum)) - 1);
    }
    return midpoints.get(edge)!;
  }

  let faces = OCTAHEDRON.faces;
  for (let level = 0; level < subdivisions; level++) {
    faces = faces.flatMap(([a, b, c]) => {
      const [ab, bc, ca] = [midpoint(a, b), midpoint(b, c), midpoint(c, a)];
      return [
        [a, ab, ca],
        [b, bc, ab],
        [c, ca, bc],
        [ab, bc, ca],
      ];
    });
  }
  return { directions, indices: Uint32Array.from(faces.flat()) };
}
