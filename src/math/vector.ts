/** gl-matrix, set to 64 bits, and the moves between its vectors and our columns. */
import { glMatrix, mat3, mat4, quat, vec3, type ReadonlyQuat, type ReadonlyVec3 } from 'gl-matrix';

/**
 * Plain arrays hold doubles, and are cheaper to make than Float64Arrays. Unlike `new Array(3)`, these
 * start with neither holes nor integers, which V8 would check for at each use. gl-matrix fills them in.
 */
function Doubles(length: number): number[] {
  if (length === 3) return [0.5, 0.5, 0.5];
  return length === 4 ? [0.5, 0.5, 0.5, 0.5] : Array(length).fill(0.5);
}

glMatrix.setMatrixArrayType(Doubles as unknown as ArrayConstructor);

/** [gl-matrix](https://glmatrix.net/docs/module-vec3.html)'s vectors, in 64 bits: `vec3.add(out, a, b)`. Any `[x, y, z]` is one. */
export { vec3 };
/** gl-matrix's quaternions, as `[x, y, z, w]`. Its functions of angles do not repeat, so use `fromAxisAngle` and the like. */
export { quat };
/** A vector that is only read. */
export type { ReadonlyVec3 };
/** A quaternion that is only read. */
export type { ReadonlyQuat };
export { mat3, mat4 };
export type { ReadonlyMat3, ReadonlyMat4 } from 'gl-matrix';

type Column = Float64Array | Float32Array;

/** The zero vector. */
export const ZERO: ReadonlyVec3 = vec3.create();
/** The identity quaternion. */
export const NO_ROTATION: ReadonlyQuat = quat.create();

/** A ship's nose: +X. */
export const NOSE: ReadonlyVec3 = vec3.fromValues(1, 0, 0);
/** A ship's roof: +Y. */
export const UP: ReadonlyVec3 = vec3.fromValues(0, 1, 0);
/** A ship's right wing: +Z. */
export const RIGHT: ReadonlyVec3 = vec3.fromValues(0, 0, 1);

/** Copies one entity's vector out of a column. */
export function readVec3(out: vec3, column: Column, row: number): vec3 {
  out[0] = column[3 * row];
  out[1] = column[3 * row + 1];
  out[2] = column[3 * row + 2];
  return out;
}

/** Copies a vector into one entity's row of a column. */
export function writeVec3(column: Column, row: number, value: ReadonlyVec3): void {
  column[3 * row] = value[0];
  column[3 * row + 1] = value[1];
  column[3 * row + 2] = value[2];
}

/** Copies one entity's rotation out of a column. */
export function readQuat(out: quat, column: Column, row: number): quat {
  out[0] = column[4 * row];
  out[1] = column[4 * row + 1];
  out[2] = column[4 * row + 2];
  out[3] = column[4 * row + 3];
  return out;
}

/** Copies a rotation into one entity's row of a column. */
export function writeQuat(column: Column, row: number, value: ReadonlyQuat): void {
  column[4 * row] = value[0];
  column[4 * row + 1] = value[1];
  column[4 * row + 2] = value[2];
  column[4 * row + 3] = value[3];
}

/** Shortens `vector` to `limit` if it is longer. */
export function clampLength(out: vec3, vector: ReadonlyVec3, limit: number): vec3 {
  const length = vec3.length(vector);
  return vec3.scale(out, vector, length > limit ? limit / length : 1);
}
