/** Quaternions and angles. gl-matrix's own angle helpers call `Math.sin`, so they do not repeat. */
import { cross, dot, lengthOf } from './algebra';
import { atan2, cos, sin } from './scalar';
import { NOSE, quat, RIGHT, UP, vec3, ZERO, type ReadonlyQuat, type ReadonlyVec3 } from './vector';

const turn = quat.create();

/** A turn about an axis, by the right-hand rule. */
export function fromAxisAngle(out: quat, unitAxis: ReadonlyVec3, angle: number): quat {
  const sine = sin(angle / 2);
  return quat.set(out, unitAxis[0] * sine, unitAxis[1] * sine, unitAxis[2] * sine, cos(angle / 2));
}

/** Turns about the fixed X, then Y, then Z axis, in radians. */
export function fromEuler(out: quat, angles: ReadonlyVec3): quat {
  fromAxisAngle(out, NOSE, angles[0]);
  quat.multiply(out, fromAxisAngle(turn, UP, angles[1]), out);
  return quat.multiply(out, fromAxisAngle(turn, RIGHT, angles[2]), out);
}

/** The inverse of `fromEuler`. At Y = ±90° only X ∓ Z is defined, and Z is given as 0. */
export function toEuler(out: vec3, rotation: ReadonlyQuat): vec3 {
  const [x, y, z, w] = rotation;
  const nose = vec3.transformQuat(vec3.create(), NOSE, rotation);
  const cosY = Math.sqrt(nose[0] * nose[0] + nose[1] * nose[1]);
  const aboutY = atan2(-nose[2], cosY);
  if (cosY < 1e-8) return vec3.set(out, 2 * atan2(x, w), aboutY, 0);

  const aboutX = atan2(2 * (y * z + w * x), 1 - 2 * (x * x + y * y));
  return vec3.set(out, aboutX, aboutY, atan2(nose[1], nose[0]));
}

/**
 * Two sets of angles give each rotation. This is the one nearer to `near`, so that a yaw of 120° is
 * not given as 180°, 60°, 180°.
 */
export function toEulerNear(out: vec3, rotation: ReadonlyQuat, near: ReadonlyVec3 = ZERO): vec3 {
  const [x, y, z] = toEuler(out, rotation);
  const [first, second] = [
    [x, y, z],
    [x + Math.PI, Math.PI - y, z + Math.PI],
  ].map((angles) => angles.map((angle, axis) => wrapNear(angle, near[axis])));
  const offsetOf = (angles: number[]): number =>
    angles.reduce((sum, angle, axis) => sum + Math.abs(angle - near[axis]), 0);
  return vec3.copy(out, offsetOf(first) <= offsetOf(second) ? first : second);
}

/** Half a turn either way comes out as the positive one. */
function wrapNear(angle: number, near: number): number {
  return angle + 2 * Math.PI * Math.round((near - angle) / (2 * Math.PI) + 1e-9);
}

/** The turn about `vector` by its length. */
export function fromRotationVector(out: quat, vector: ReadonlyVec3): quat {
  const angle = vec3.length(vector);
  const scale = angle === 0 ? 0 : sin(angle / 2) / angle;
  return quat.set(out, vector[0] * scale, vector[1] * scale, vector[2] * scale, cos(angle / 2));
}

/** The shortest turn from one rotation to another, as the vector that `fromRotationVector` takes. */
export function turnBetween(out: vec3, from: ReadonlyQuat, to: ReadonlyQuat): vec3 {
  const [x, y, z, w] = quat.multiply(turn, to, quat.conjugate(turn, from));
  const sine = vec3.length(vec3.set(out, x, y, z));
  const angle = 2 * atan2(sine, Math.abs(w));
  return vec3.scale(out, out, sine === 0 ? 0 : (w < 0 ? -angle : angle) / sine);
}

/** Takes a direction from a body's axes to the world's. */
export function rotate(out: vec3, vector: ReadonlyVec3, rotation: ReadonlyQuat): vec3 {
  return vec3.transformQuat(out, vector, rotation);
}

/** Takes a direction from the world's axes to a body's. */
export function unrotate(out: vec3, vector: ReadonlyVec3, rotation: ReadonlyQuat): vec3 {
  return vec3.transformQuat(out, vector, quat.conjugate(turn, rotation));
}

/** From 0 to π. The vectors may have any length. */
export function angleBetween(a: ReadonlyVec3, b: ReadonlyVec3): number {
  return atan2(lengthOf(cross(a, b)), dot(a, b));
}

/**
 * The shortest turn from one unit vector to another. gl-matrix's `rotationTo` works in 32 or 64 bits,
 * depending on the order that a bundler happens to load it in.
 */
export function rotationBetween(out: quat, from: ReadonlyVec3, to: ReadonlyVec3): quat {
  const angle = angleBetween(from, to);
  const normal = cross(from, to);
  // For opposite vectors, any axis across them will do.
  if (vec3.length(normal) < 1e-12) vec3.cross(normal, from, Math.abs(from[1]) < 0.5 ? UP : NOSE);
  return fromAxisAngle(out, vec3.normalize(normal, normal), angle);
}
