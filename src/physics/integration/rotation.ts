/**
 * Turning with no torque, by the implicit midpoint rule, which keeps energy and angular momentum.
 * This runs for every body in every tick, so its vectors are written out as numbers.
 */
import { cos, sin } from '../../math/scalar';
import { IdList } from '../id-list';
import type { Inertia, Motion } from './motion';

/** Radians in one step, up to which the series and the iteration below are good to about 1e-9. */
export const MAX_ANGLE = 0.1;
/** Enough for 1,500 rad/s. A faster body still turns, about a steady axis. */
const MAX_STEPS = 256;
/** Below this many radians a step, two iterations find the midpoint as well as six do above. */
const SLIGHT_ANGLE = 0.01;

/** The turn of one step as the quaternion (x, y, z, 1). Numbers passed to a call would be boxed. */
const swing = new Float64Array(3);
const oneRow = new IdList();

/** Turns a body about its centre of mass. Gives false, and leaves it, if its spin is not finite. */
export function tumble(motion: Motion, row: number, inertia: Inertia, seconds: number): boolean {
  const x = motion.angularVelocity[3 * row];
  const y = motion.angularVelocity[3 * row + 1];
  const z = motion.angularVelocity[3 * row + 2];
  const squaredAngle = (x * x + y * y + z * z) * seconds * seconds;
  if (!(squaredAngle < Infinity)) return false;

  const needed = Math.ceil((Math.sqrt(squaredAngle) * inertia.wobble) / MAX_ANGLE);
  const steps = Math.min(needed, MAX_STEPS);
  const squaredStep = squaredAngle / (steps * steps);
  const half =
    (seconds / steps) * (needed > steps ? exactStretch(squaredStep) : stretch(squaredStep));
  for (let count = 0; count < steps; count++) {
    if (needed === steps && !inertia.isRound) {
      oneRow.length = 0;
      oneRow.push(row);
      wobble(motion, oneRow, inertia, seconds / steps, Infinity);
      continue;
    }
    swing[0] = x * half;
    swing[1] = y * half;
    swing[2] = z * half;
    if (!inertia.isCentered) swingOrigin(motion, row, inertia);
    turn(motion.rotation, row, swing[0], swing[1], swing[2]);
  }
  return true;
}

/** The rule turns by 2·atan(θ/2) for an angle θ. Half a step of tan(θ/2)/θ makes that θ. */
export function stretch(squaredAngle: number): number {
  return 1 / 2 + squaredAngle * (1 / 24 + squaredAngle * (1 / 240));
}

function exactStretch(squaredAngle: number): number {
  const angle = Math.sqrt(squaredAngle);
  return sin(angle / 2) / (cos(angle / 2) * angle);
}

/**
 * Turns some bodies by one step, solving Euler's equations for the spin half way through it.
 * Those whose step would be of more than `maxAngle` are not turned, and are all that stays in `rows`.
 */
export function wobble(
  motion: Motion,
  rows: IdList,
  inertia: Inertia,
  seconds: number,
  maxAngle: number,
): void {
  const { rotation, angularVelocity } = motion;
  const { axes, euler, isAligned, isCentered } = inertia;
  const eulerX = euler[0];
  const eulerY = euler[1];
  const eulerZ = euler[2];
  const { items, length } = rows;
  rows.length = 0;

  for (let index = 0; index < length; index++) {
    const row = items[index];
    const wx = angularVelocity[3 * row];
    const wy = angularVelocity[3 * row + 1];
    const wz = angularVelocity[3 * row + 2];
    const squaredAngle = (wx * wx + wy * wy + wz * wz) * seconds * seconds;
    const squaredWander = squaredAngle * inertia.wobble * inertia.wobble;
    if (!(squaredWander <= maxAngle * maxAngle)) {
      items[rows.length++] = row;
      continue;
    }
    if (squaredAngle === 0) continue;

    const half = seconds * stretch(squaredAngle);
    const qx = rotation[4 * row];
    const qy = rotation[4 * row + 1];
    const qz = rotation[4 * row + 2];
    const qw = rotation[4 * row + 3];

    // p takes the principal axes to the world's.
    let px = qx;
    let py = qy;
    let pz = qz;
    let pw = qw;
    if (!isAligned) {
      px = qw * axes[0] + qx * axes[3] + qy * axes[2] - qz * axes[1];
      py = qw * axes[1] + qy * axes[3] + qz * axes[0] - qx * axes[2];
      pz = qw * axes[2] + qz * axes[3] + qx * axes[1] - qy * axes[0];
      pw = qw * axes[3] - qx * axes[0] - qy * axes[1] - qz * axes[2];
    }

    // b is the spin in the principal axes.
    let tx = 2 * (wy * pz - wz * py);
    let ty = 2 * (wz * px - wx * pz);
    let tz = 2 * (wx * py - wy * px);
    const bx = wx + pw * tx + ty * pz - tz * py;
    const by = wy + pw * ty + tz * px - tx * pz;
    const bz = wz + pw * tz + tx * py - ty * px;

    // d is its change in half of the step.
    const kx = half * eulerX;
    const ky = half * eulerY;
    const kz = half * eulerZ;
    let dx = kx * by * bz;
    let dy = ky * bz * bx;
    let dz = kz * bx * by;
    const iterations = squaredWander < SLIGHT_ANGLE * SLIGHT_ANGLE ? 2 : 6;
    for (let iteration = 1; iteration < iterations; iteration++) {
      const mx = bx + dx;
      const my = by + dy;
      const mz = bz + dz;
      dx = kx * my * mz;
      dy = ky * mz * mx;
      dz = kz * mx * my;
    }

    // c is that change in world axes.
    tx = 2 * (py * dz - pz * dy);
    ty = 2 * (pz * dx - px * dz);
    tz = 2 * (px * dy - py * dx);
    const cx = dx + pw * tx + py * tz - pz * ty;
    const cy = dy + pw * ty + pz * tx - px * tz;
    const cz = dz + pw * tz + px * ty - py * tx;

    const sx = (wx + cx) * half;
    const sy = (wy + cy) * half;
    const sz = (wz + cz) * half;
    if (!isCentered) {
      swing[0] = sx;
      swing[1] = sy;
      swing[2] = sz;
      swingOrigin(motion, row, inertia);
    }
    turn(rotation, row, sx, sy, sz);

    // The new spin is w + 2c, carried round by the turn s.
    const ex = wx + 2 * cx;
    const ey = wy + 2 * cy;
    const ez = wz + 2 * cz;
    const factor = 2 / (1 + sx * sx + sy * sy + sz * sz);
    tx = factor * (sy * ez - sz * ey);
    ty = factor * (sz * ex - sx * ez);
    tz = factor * (sx * ey - sy * ex);
    angularVelocity[3 * row] = ex + tx + sy * tz - sz * ty;
    angularVelocity[3 * row + 1] = ey + ty + sz * tx - sx * tz;
    angularVelocity[3 * row + 2] = ez + tz + sx * ty - sy * tx;
  }
}

/** Carries the body's origin round its centre of mass. */
function swingOrigin(motion: Motion, row: number, inertia: Inertia): void {
  const { position } = motion;
  const arm = inertia.armOf(motion, row);
  const sx = swing[0];
  const sy = swing[1];
  const sz = swing[2];
  const factor = 2 / (1 + sx * sx + sy * sy + sz * sz);
  const tx = factor * (sy * arm[2] - sz * arm[1]);
  const ty = factor * (sz * arm[0] - sx * arm[2]);
  const tz = factor * (sx * arm[1] - sy * arm[0]);
  position[3 * row] -= tx + sy * tz - sz * ty;
  position[3 * row + 1] -= ty + sz * tx - sx * tz;
  position[3 * row + 2] -= tz + sx * ty - sy * tx;
}

/** Turns a rotation by the quaternion (x, y, z, 1). */
export function turn(rotation: Float64Array, row: number, x: number, y: number, z: number): void {
  const at = 4 * row;
  const qx = rotation[at];
  const qy = rotation[at + 1];
  const qz = rotation[at + 2];
  const qw = rotation[at + 3];
  const toUnit =
    1 / Math.sqrt((qx * qx + qy * qy + qz * qz + qw * qw) * (1 + x * x + y * y + z * z));
  rotation[at] = (qx + x * qw + y * qz - z * qy) * toUnit;
  rotation[at + 1] = (qy + y * qw + z * qx - x * qz) * toUnit;
  rotation[at + 2] = (qz + z * qw + x * qy - y * qx) * toUnit;
  rotation[at + 3] = (qw - x * qx - y * qy - z * qz) * toUnit;
}
