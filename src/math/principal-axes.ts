import { mat3, quat, type ReadonlyMat3, type vec3 } from './vector';

/** Each sweep squares the error, so a few reach the last bit. */
const SWEEPS = 8;
const PLANES = [
  [0, 1],
  [0, 2],
  [1, 2],
] as const;

/** Finds the axes in which a symmetric matrix is diagonal, by Jacobi's method. */
export function principalAxes(symmetric: ReadonlyMat3): { values: vec3; axes: quat } {
  const matrix = mat3.clone(symmetric);
  const axes = mat3.create();
  const negligible = Number.EPSILON * Math.abs(matrix[0] + matrix[4] + matrix[8]);

  for (let sweep = 0; sweep < SWEEPS; sweep++) {
    for (const [p, q] of PLANES) {
      if (Math.abs(matrix[3 * p + q]) <= negligible) continue;
      const turn = turnThatClears(matrix, p, q);
      mat3.multiply(axes, axes, turn);
      mat3.multiply(matrix, matrix, turn);
      mat3.multiply(matrix, mat3.transpose(turn, turn), matrix);
    }
  }
  const rotation = quat.fromMat3(quat.create(), axes);
  return { values: [matrix[0], matrix[4], matrix[8]], axes: quat.normalize(rotation, rotation) };
}

/** The rotation in the plane of axes p and q that makes the entry (p, q) zero. */
function turnThatClears(matrix: ReadonlyMat3, p: number, q: number): mat3 {
  const theta = (matrix[4 * q] - matrix[4 * p]) / (2 * matrix[3 * p + q]);
  const tangent = (theta < 0 ? -1 : 1) / (Math.abs(theta) + Math.sqrt(theta * theta + 1));
  const cosine = 1 / Math.sqrt(tangent * tangent + 1);

  const turn = mat3.create();
  turn[4 * p] = turn[4 * q] = cosine;
  turn[3 * q + p] = tangent * cosine;
  turn[3 * p + q] = -tangent * cosine;
  return turn;
}
