/**
 * Vector arithmetic that gives new vectors, so that a formula reads as one expression.
 *
 * It is also several times as quick as gl-matrix in the pilots' laws. V8 specialises a function for
 * the kinds of array that it has seen, and gl-matrix's have seen every kind.
 */
import type { quat, ReadonlyQuat, ReadonlyVec3, vec3 } from './vector';

/** A copy of one entity's vector in a column. */
export function vectorIn(column: Readonly<Float64Array>, row: number): vec3 {
  return [column[3 * row], column[3 * row + 1], column[3 * row + 2]];
}

/** A copy of one entity's rotation in a column. */
export function rotationIn(column: Readonly<Float64Array>, row: number): quat {
  return [column[4 * row], column[4 * row + 1], column[4 * row + 2], column[4 * row + 3]];
}

/** A plain copy of a row's vector, which is a typed array and would slow the other functions. */
export function copyOf(vector: ReadonlyVec3): vec3 {
  return [vector[0], vector[1], vector[2]];
}

export function sum(a: ReadonlyVec3, b: ReadonlyVec3): vec3 {
  return [a[0] + b[0], a[1] + b[1], a[2] + b[2]];
}

/** A new vector, `to - from`. */
export function displacement(from: ReadonlyVec3, to: ReadonlyVec3): vec3 {
  return [to[0] - from[0], to[1] - from[1], to[2] - from[2]];
}

export function scaled(vector: ReadonlyVec3, factor: number): vec3 {
  return [vector[0] * factor, vector[1] * factor, vector[2] * factor];
}

export function opposite(vector: ReadonlyVec3): vec3 {
  return [-vector[0], -vector[1], -vector[2]];
}

/** A new vector, `start + direction * amount`. */
export function pointAlong(start: ReadonlyVec3, direction: ReadonlyVec3, amount: number): vec3 {
  return [
    start[0] + direction[0] * amount,
    start[1] + direction[1] * amount,
    start[2] + direction[2] * amount,
  ];
}

/** `from` at a fraction of 0, and `to` at 1. */
export function pointBetween(from: ReadonlyVec3, to: ReadonlyVec3, fraction: number): vec3 {
  return pointAlong(from, displacement(from, to), fraction);
}

export function dot(a: ReadonlyVec3, b: ReadonlyVec3): number {
  return a[0] * b[0] + a[1] * b[1] + a[2] * b[2];
}

export function cross(a: ReadonlyVec3, b: ReadonlyVec3): vec3 {
  return [a[1] * b[2] - a[2] * b[1], a[2] * b[0] - a[0] * b[2], a[0] * b[1] - a[1] * b[0]];
}

export function squaredLengthOf(vector: ReadonlyVec3): number {
  return dot(vector, vector);
}

export function lengthOf(vector: ReadonlyVec3): number {
  return Math.sqrt(dot(vector, vector));
}

export function distanceBetween(a: ReadonlyVec3, b: ReadonlyVec3): number {
  return lengthOf(displacement(a, b));
}

/** The vector, shortened to `limit` if it is longer. */
export function limited(vector: ReadonlyVec3, limit: number): vec3 {
  const length = lengthOf(vector);
  return scaled(vector, length > limit ? limit / length : 1);
}

/** The unit vector along `vector`, or `fallback` if it has no length. */
export function directionOf(vector: ReadonlyVec3, fallback: ReadonlyVec3): ReadonlyVec3 {
  const length = lengthOf(vector);
  return length > 1e-9 ? scaled(vector, 1 / length) : fallback;
}

/** The part of a vector that is at right angles to a unit direction. */
export function perpendicularPart(vector: ReadonlyVec3, direction: ReadonlyVec3): vec3 {
  return pointAlong(vector, direction, -dot(vector, direction));
}

/** From a body's axes to the world's. */
export function rotated(vector: ReadonlyVec3, rotation: ReadonlyQuat): vec3 {
  return turned(vector, rotation, 1);
}

/** From the world's axes to a body's. */
export function unrotated(vector: ReadonlyVec3, rotation: ReadonlyQuat): vec3 {
  return turned(vector, rotation, -1);
}

/** v + w·t + q × t, where t = 2·q × v. */
function turned(v: ReadonlyVec3, rotation: ReadonlyQuat, sense: 1 | -1): vec3 {
  const x = sense * rotation[0];
  const y = sense * rotation[1];
  const z = sense * rotation[2];
  const w = rotation[3];
  const tx = 2 * (y * v[2] - z * v[1]);
  const ty = 2 * (z * v[0] - x * v[2]);
  const tz = 2 * (x * v[1] - y * v[0]);
  return [
    v[0] + w * tx + y * tz - z * ty,
    v[1] + w * ty + z * tx - x * tz,
    v[2] + w * tz + x * ty - y * tx,
  ];
}
