import { readVec3, vec3 } from '../../src/math/vector';

export function trianglesOf({ positions, normals, indices }) {
  return Array.from({ length: indices.length / 3 }, (_, triangle) => {
    const vertices = [...indices.subarray(3 * triangle, 3 * triangle + 3)];
    const [a, b, c] = vertices.map((vertex) => readVec3([], positions, vertex));
    return {
      corner: a,
      // Twice the area, pointing to the side from which the corners run counter-clockwise.
      facing: vec3.cross([], vec3.subtract([], b, a), vec3.subtract([], c, a)),
      normals: normals && vertices.map((vertex) => readVec3([], normals, vertex)),
    };
  });
}

/** By the divergence theorem: negative if the surface is inside out. */
export function volumeOf(geometry) {
  return trianglesOf(geometry).reduce(
    (sum, { corner, facing }) => sum + vec3.dot(corner, facing) / 6,
    0,
  );
}

/** The least cosine between a triangle and the normals at its corners. */
export function normalAgreement(geometry) {
  const cosines = trianglesOf(geometry)
    .filter(({ facing }) => vec3.length(facing) > 1e-9)
    .flatMap(({ facing, normals }) =>
      normals.map((normal) => vec3.dot(normal, facing) / vec3.length(facing)),
    );
  return Math.min(...cosines);
}
