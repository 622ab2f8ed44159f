/**
 * Turning with no torque, by the implicit midpoint rule, which keeps energy and angular momentum.
 * This runs for every body in every tick, so its vectors are written out as numbers.
 */
import type { Motion } from './motion';
import type { Rotor } from './rotor';

/** Radians in one step, up to which the series and the iteration below are good to about 1e-9. */
const MAX_ANGLE = 0.1;
/** Enough for 1,500 rad/s. A faster body still turns, about a steady axis. */
const MAX_STEPS = 256;
const MIDPOINT_ITERATIONS = 4;

/** The turn of one step as the quaternion (x, y, z, 1), then the step's length in seconds. */
const step = new Float64Array(4);

/** Turns a body about its centre of mass. Returns false, and does nothing, if its spin is not finite. */
export function tumble(motion: Motion, row: number, rotor: Rotor, seconds: number): boolean {
  const spin = motion.angularVelocity;
  const x = spin[3 * row];
  const y = spin[3 * row + 1];
  const z = spin[3 * row + 2];
  const squared = (x * x + y * y + z * z) * seconds * seconds;
  if (squared === 0) return true;
  if (!(squared < Infinity)) return false;

  const isSlow = squared * rotor.wobble * rotor.wobble <= MAX_ANGLE * MAX_ANGLE;
  const needed = isSlow ? 1 : Math.ceil((Math.sqrt(squared) * rotor.wobble) / MAX_ANGLE);
  const steps = Math.min(needed, MAX_STEPS);
  const share = isSlow ? 1 : 1 / steps;
  // The rule turns by 2·atan(θ/2) for an angle θ. A step longer by tan(θ/2)/(θ/2) makes that θ.
  const angle2 = squared * share * share;
  const half = seconds * share * (1 / 2 + angle2 * (1 / 24 + angle2 * (1 / 240)));

  for (let count = 0; count < steps; count++) {
    step[0] = x * half;
    step[1] = y * half;
    step[2] = z * half;
    step[3] = half;
    if (!rotor.isRound && needed <= MAX_STEPS) precess(motion, row, rotor);
    if (!rotor.isCentered) swingOrigin(motion, row, rotor);
    turn(motion.rotation, row);
  }
  return true;
}

/** Solves Euler's equations for the spin half way through the step, and sets the turn and new spin. */
function precess({ rotation, angularVelocity }: Motion, row: number, { axes, euler }: Rotor): void {
  const half = step[3];
  const qx = rotation[4 * row];
  const qy = rotation[4 * row + 1];
  const qz = rotation[4 * row + 2];
  const qw = rotation[4 * row + 3];
  const wx = angularVelocity[3 * row];
  const wy = angularVelocity[3 * row + 1];
  const wz = angularVelocity[3 * row + 2];

  // p takes the principal axes to the world's.
  const px = qw * axes[0] + qx * axes[3] + qy * axes[2] - qz * axes[1];
  const py = qw * axes[1] + qy * axes[3] + qz * axes[0] - qx * axes[2];
  const pz = qw * axes[2] + qz * axes[3] + qx * axes[1] - qy * axes[0];
  const pw = qw * axes[3] - qx * axes[0] - qy * axes[1] - qz * axes[2];

  // b is the spin in the principal axes.
  let tx = 2 * (wy * pz - wz * py);
  let ty = 2 * (wz * px - wx * pz);
  let tz = 2 * (wx * py - wy * px);
  const bx = wx + pw * tx + ty * pz - tz * py;
  const by = wy + pw * ty + tz * px - tx * pz;
  const bz = wz + pw * tz + tx * py - ty * px;

  // d is its change in half of the step.
  const kx = half * euler[0];
  const ky = half * euler[1];
  const kz = half * euler[2];
  let dx = kx * by * bz;
  let dy = ky * bz * bx;
  let dz = kz * bx * by;
  for (let iteration = 1; iteration < MIDPOINT_ITERATIONS; iteration++) {
    dx = kx * (by + dy) * (bz + dz);
    dy = ky * (bz + dz) * (bx + dx);
    dz = kz * (bx + dx) * (by + dy);
  }

  // c is that change in world axes.
  tx = 2 * (py * dz - pz * dy);
  ty = 2 * (pz * dx - px * dz);
  tz = 2 * (px * dy - py * dx);
  const cx = dx + pw * tx + py * tz - pz * ty;
  const cy = dy + pw * ty + pz * tx - px * tz;
  const cz = dz + pw * tz + px * ty - py * tx;

  const sx = (step[0] = (wx + cx) * half);
  const sy = (step[1] = (wy + cy) * half);
  const sz = (step[2] = (wz + cz) * half);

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

/** Carries the body's origin round its centre of mass. */
function swingOrigin({ position, rotation, scale }: Motion, row: number, { center }: Rotor): void {
  const qx = rotation[4 * row];
  const qy = rotation[4 * row + 1];
  const qz = rotation[4 * row + 2];
  const qw = rotation[4 * row + 3];

  // a leads from the origin to the centre of mass, at scale 1.
  let tx = 2 * (qy * center[2] - qz * center[1]);
  let ty = 2 * (qz * center[0] - qx * center[2]);
  let tz = 2 * (qx * center[1] - qy * center[0]);
  const ax = center[0] + qw * tx + qy * tz - qz * ty;
  const ay = center[1] + qw * ty + qz * tx - qx * tz;
  const az = center[2] + qw * tz + qx * ty - qy * tx;

  const sx = step[0];
  const sy = step[1];
  const sz = step[2];
  const factor = (2 * scale[row]) / (1 + sx * sx + sy * sy + sz * sz);
  tx = factor * (sy * az - sz * ay);
  ty = factor * (sz * ax - sx * az);
  tz = factor * (sx * ay - sy * ax);
  position[3 * row] -= tx + sy * tz - sz * ty;
  position[3 * row + 1] -= ty + sz * tx - sx * tz;
  position[3 * row + 2] -= tz + sx * ty - sy * tx;
}

function turn(rotation: Float64Array, row: number): void {
  const qx = rotation[4 * row];
  const qy = rotation[4 * row + 1];
  const qz = rotation[4 * row + 2];
  const qw = rotation[4 * row + 3];
  const x = qx + step[0] * qw + step[1] * qz - step[2] * qy;
  const y = qy + step[1] * qw + step[2] * qx - step[0] * qz;
  const z = qz + step[2] * qw + step[0] * qy - step[1] * qx;
  const w = qw - step[0] * qx - step[1] * qy - step[2] * qz;

  const toUnit = 1 / Math.sqrt(x * x + y * y + z * z + w * w);
  rotation[4 * row] = x * toUnit;
  rotation[4 * row + 1] = y * toUnit;
  rotation[4 * row + 2] = z * toUnit;
  rotation[4 * row + 3] = w * toUnit;
}
