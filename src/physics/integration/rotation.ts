/**
 * Turning with no torque, by the implicit midpoint rule, which keeps energy and angular momentum.
 * This runs for every body in every tick, so its vectors are written out as numbers.
 */
import { TICK_SECONDS } from '../../ecs';
import { ID_MASK } from '../../ecs/entity';
import { cos, sin } from '../../math/scalar';
import { IdList } from '../id-list';
import type { Inertia, Motion } from './motion';

/** Radians in one step, up to which the series and the iteration below are good to about 1e-9. */
export const MAX_ANGLE = 0.1;
/** Enough for 1,500 rad/s. A faster body still turns, about a steady axis. */
const MAX_STEPS = 256;
/** Below this many radians a step, two iterations find the midpoint as well as six do above. */
const SLIGHT_ANGLE = 0.01;
/** Every turn leaves a rotation's squared length far nearer to 1 than this. */
const UNIT_TOLERANCE = 1e-9;

/** The turn of one step as the quaternion (x, y, z, 1). Numbers passed to a call would be boxed. */
const swing = new Float64Array(3);
const armBefore = new Float64Array(3);
const oneRow = new IdList();

/** Turns a body about its centre of mass. Gives false, and leaves it, if its spin is not finite. */
export function tumble(motion: Motion, row: number, inertia: Inertia, seconds: number): boolean {
  const x = motion.angularVelocity[3 * row];
  const y = motion.angularVelocity[3 * row + 1];
  const z = motion.angularVelocity[3 * row + 2];
  const squaredAngle = (x * x + y * y + z * z) * seconds * seconds;
  if (!(squaredAngle < Infinity)) return false;
  if (squaredAngle === 0) return true;
  if (!isUnit(motion.rotation, row)) turn(motion.rotation, row, swing.fill(0));

  const needed = Math.ceil((Math.sqrt(squaredAngle) * inertia.wobble) / MAX_ANGLE);
  const steps = Math.min(needed, MAX_STEPS);
  if (needed === steps && !inertia.isRound) {
    oneRow.length = 0;
    oneRow.push(row);
    for (let count = 0; count < steps; count++) wobble(motion, oneRow, inertia, seconds / steps, 0);
    return true;
  }

  const squaredStep = squaredAngle / (steps * steps);
  const half =
    (seconds / steps) * (needed > steps ? exactStretch(squaredStep) : stretch(squaredStep));
  swing[0] = x * half;
  swing[1] = y * half;
  swing[2] = z * half;
  if (!inertia.isCentered) noteArm(motion, row, inertia);
  for (let count = 0; count < steps; count++) turn(motion.rotation, row, swing);
  if (!inertia.isCentered) swingOrigin(motion, row, inertia);
  return true;
}

/** False for a rotation that code has written with some other length. */
export function isUnit(rotation: Float64Array, row: number): boolean {
  const x = rotation[4 * row];
  const y = rotation[4 * row + 1];
  const z = rotation[4 * row + 2];
  const w = rotation[4 * row + 3];
  return Math.abs(x * x + y * y + z * z + w * w - 1) < UNIT_TOLERANCE;
}

/** The rule turns by 2·atan(θ/2) for an angle θ. Half a step of tan(θ/2)/θ makes that θ. */
function stretch(squaredAngle: number): number {
  return 1 / 2 + squaredAngle * (1 / 24 + squaredAngle * (1 / 240));
}

function exactStretch(squaredAngle: number): number {
  const angle = Math.sqrt(squaredAngle);
  return sin(angle / 2) / (cos(angle / 2) * angle);
}

/** Writes the quaternion by which a steady spin turns a body in a tick, of up to `MAX_ANGLE`. */
export function writeTurn(turns: Float64Array, { angularVelocity }: Motion, row: number): void {
  const x = angularVelocity[3 * row] * TICK_SECONDS;
  const y = angularVelocity[3 * row + 1] * TICK_SECONDS;
  const z = angularVelocity[3 * row + 2] * TICK_SECONDS;
  const squared = x * x + y * y + z * z;
  // The series for sin(θ/2)/θ and cos(θ/2).
  const sine = 1 / 2 - squared * (1 / 48 - squared * (1 / 3840 - squared * (1 / 645120)));
  turns[4 * row] = x * sine;
  turns[4 * row + 1] = y * sine;
  turns[4 * row + 2] = z * sine;
  turns[4 * row + 3] = 1 - squared * (1 / 8 - squared * (1 / 384 - squared * (1 / 46080)));
}

/** Applies the turns that `writeTurn` wrote, to rotations of unit length. On the way, the bodies drift for `driftSeconds`. */
export function applyTurns(
  motion: Motion,
  rows: IdList,
  turns: Float64Array,
  driftSeconds: number,
): void {
  const { position, velocity, rotation } = motion;
  const { items, length } = rows;
  for (let index = 0; index < length; index++) {
    const row = items[index] & ID_MASK;
    if (driftSeconds !== 0) drift(position, velocity, row, driftSeconds);

    const at = 4 * row;
    const qx = rotation[at];
    const qy = rotation[at + 1];
    const qz = rotation[at + 2];
    const qw = rotation[at + 3];
    const x = turns[at];
    const y = turns[at + 1];
    const z = turns[at + 2];
    // The turn is slight, so adding to its w scales the result. That keeps it of unit length.
    const w = turns[at + 3] + (1 - (qx * qx + qy * qy + (qz * qz + qw * qw))) / 2;
    rotation[at] = w * qx + x * qw + (y * qz - z * qy);
    rotation[at + 1] = w * qy + y * qw + (z * qx - x * qz);
    rotation[at + 2] = w * qz + z * qw + (x * qy - y * qx);
    rotation[at + 3] = w * qw - x * qx - (y * qy + z * qz);
  }
}

/** In a loop that turns bodies too, the wait for these numbers is hidden behind its arithmetic. */
export function drift(
  position: Float64Array,
  velocity: Float64Array,
  row: number,
  seconds: number,
): void {
  const at = 3 * row;
  position[at] += velocity[at] * seconds;
  position[at + 1] += velocity[at + 1] * seconds;
  position[at + 2] += velocity[at + 2] * seconds;
}

/**
 * As `applyTurns`, for one step of a spin that changes. It solves Euler's equations for the spin half
 * way through. With `tooFast`, it does not turn those that need several steps, but lists them.
 */
export function wobble(
  motion: Motion,
  rows: IdList,
  inertia: Inertia,
  seconds: number,
  driftSeconds: number,
  tooFast?: IdList,
): void {
  const { position, velocity, rotation, angularVelocity } = motion;
  const { axes, euler, isAligned, isCentered } = inertia;
  const eulerX = euler[0];
  const eulerY = euler[1];
  const eulerZ = euler[2];
  const squaredSeconds = seconds * seconds;
  const squaredWobble = inertia.wobble * inertia.wobble;
  const slight = (SLIGHT_ANGLE * SLIGHT_ANGLE) / squaredWobble;
  const most = (MAX_ANGLE * MAX_ANGLE) / squaredWobble;
  const { items, length } = rows;

  for (let index = 0; index < length; index++) {
    const row = items[index] & ID_MASK;
    if (driftSeconds !== 0) drift(position, velocity, row, driftSeconds);

    const wx = angularVelocity[3 * row];
    const wy = angularVelocity[3 * row + 1];
    const wz = angularVelocity[3 * row + 2];
    const squaredAngle = (wx * wx + wy * wy + wz * wz) * squaredSeconds;
    if (squaredAngle === 0) continue;
    if (!(squaredAngle <= most) && tooFast) {
      tooFast.push(row);
      continue;
    }

    if (!isCentered) noteArm(motion, row, inertia);
    // p takes the principal axes to the world's. The rest is worked out in those axes.
    if (!isAligned) multiply(rotation, row, axes);
    const px = rotation[4 * row];
    const py = rotation[4 * row + 1];
    const pz = rotation[4 * row + 2];
    const pw = rotation[4 * row + 3];

    // b is the spin.
    let tx = 2 * (wy * pz - wz * py);
    let ty = 2 * (wz * px - wx * pz);
    let tz = 2 * (wx * py - wy * px);
    const bx = wx + pw * tx + (ty * pz - tz * py);
    const by = wy + pw * ty + (tz * px - tx * pz);
    const bz = wz + pw * tz + (tx * py - ty * px);

    // d is its change in half of the step.
    const half = seconds * stretch(squaredAngle);
    const kx = half * eulerX;
    const ky = half * eulerY;
    const kz = half * eulerZ;
    let dx = kx * by * bz;
    let dy = ky * bz * bx;
    let dz = kz * bx * by;
    let iterations = squaredAngle < slight ? 2 : 6;
    do {
      const mx = bx + dx;
      const my = by + dy;
      const mz = bz + dz;
      dx = kx * my * mz;
      dy = ky * mz * mx;
      dz = kz * mx * my;
    } while (--iterations > 1);

    // r is p turned by the quaternion (s, 1).
    const sx = (bx + dx) * half;
    const sy = (by + dy) * half;
    const sz = (bz + dz) * half;
    const rx = px + pw * sx + (py * sz - pz * sy);
    const ry = py + pw * sy + (pz * sx - px * sz);
    const rz = pz + pw * sz + (px * sy - py * sx);
    const rw = pw - px * sx - (py * sy + pz * sz);
    const inverse = 1 / (rx * rx + ry * ry + (rz * rz + rw * rw));
    const toUnit = Math.sqrt(inverse);
    rotation[4 * row] = rx * toUnit;
    rotation[4 * row + 1] = ry * toUnit;
    rotation[4 * row + 2] = rz * toUnit;
    rotation[4 * row + 3] = rw * toUnit;

    // e is the new spin, which r takes back to the world's axes.
    const ex = bx + dx + dx;
    const ey = by + dy + dy;
    const ez = bz + dz + dz;
    tx = ry * ez - rz * ey;
    ty = rz * ex - rx * ez;
    tz = rx * ey - ry * ex;
    const factor = 2 * inverse;
    angularVelocity[3 * row] = ex + factor * (rw * tx + (ry * tz - rz * ty));
    angularVelocity[3 * row + 1] = ey + factor * (rw * ty + (rz * tx - rx * tz));
    angularVelocity[3 * row + 2] = ez + factor * (rw * tz + (rx * ty - ry * tx));

    if (!isAligned) multiply(rotation, row, inertia.inverseAxes);
    if (!isCentered) swingOrigin(motion, row, inertia);
  }
}

function noteArm(motion: Motion, row: number, inertia: Inertia): void {
  const arm = inertia.armOf(motion, row);
  for (let axis = 0; axis < 3; axis++) armBefore[axis] = arm[axis];
}

/** Moves the origin of a body that has turned since `noteArm`, so that its centre of mass stays. */
function swingOrigin(motion: Motion, row: number, inertia: Inertia): void {
  const arm = inertia.armOf(motion, row);
  for (let axis = 0; axis < 3; axis++)
    motion.position[3 * row + axis] += armBefore[axis] - arm[axis];
}

/** Turns a rotation about its own axes. */
function multiply(rotation: Float64Array, row: number, by: Float64Array): void {
  const x = rotation[4 * row];
  const y = rotation[4 * row + 1];
  const z = rotation[4 * row + 2];
  const w = rotation[4 * row + 3];
  rotation[4 * row] = w * by[0] + x * by[3] + (y * by[2] - z * by[1]);
  rotation[4 * row + 1] = w * by[1] + y * by[3] + (z * by[0] - x * by[2]);
  rotation[4 * row + 2] = w * by[2] + z * by[3] + (x * by[1] - y * by[0]);
  rotation[4 * row + 3] = w * by[3] - x * by[0] - (y * by[1] + z * by[2]);
}

/** Turns a rotation about the world's axes by the quaternion (x, y, z, 1), and gives it unit length. */
function turn(rotation: Float64Array, row: number, by: Float64Array): void {
  const x = by[0];
  const y = by[1];
  const z = by[2];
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
