/** How one body moves while nothing touches it. */
import { KINEMATIC, STATIC } from '../../components/rigid-body';
import { expm1 } from '../../math/scalar';
import { quat, readQuat, readVec3, vec3, writeVec3 } from '../../math/vector';
import { halt, isZero, type Inertia, type Motion } from './motion';
import { tumble } from './rotation';

/** Below this drag × time, a series is more exact than the closed form. */
const SLIGHT = 1e-4;

/**
 * The exact solution of dv/dt = a − drag·v over a span of time:
 * the new velocity is v·decay + a·coast, and the distance is v·coast + a·push.
 */
export class DragLaw {
  decay = NaN;
  coast = NaN;
  push = NaN;

  private drag = NaN;
  private seconds = NaN;

  /** Bodies in a row mostly share their drag, so the last answer is kept. */
  over(seconds: number, drag: number): this {
    if (drag !== this.drag || seconds !== this.seconds) {
      this.drag = drag;
      this.seconds = seconds;
      this.solve();
    }
    return this;
  }

  private solve(): void {
    const { drag, seconds } = this;
    const x = drag * seconds;
    if (x < SLIGHT) {
      this.push = seconds * seconds * (1 / 2 - x / 6 + (x * x) / 24);
      this.coast = seconds - drag * this.push;
    } else {
      this.coast = -expm1(-x) / drag;
      this.push = (seconds - this.coast) / drag;
    }
    this.decay = 1 - drag * this.coast;
  }
}

const linearLaw = new DragLaw();
const angularLaw = new DragLaw();
const rotation = quat.create();
const spin = vec3.create();
const acceleration = vec3.create();
const meanSpin = vec3.create();
const endSpin = vec3.create();

/** Moves a body on under its force, torque and drag. Returns false if its spin is not finite. */
export function integrate(motion: Motion, row: number, inertia: Inertia, seconds: number): boolean {
  if (motion.type[row] === KINEMATIC) return coast(motion, row, inertia, seconds);
  if (motion.type[row] === STATIC) {
    halt(motion, row);
    return true;
  }

  const { position, velocity, force, torque } = motion;
  const law = linearLaw.over(seconds, motion.drag[row]);
  for (let i = 3 * row; i < 3 * row + 3; i++) {
    const gain = force[i] === 0 ? 0 : force[i] / motion.mass[row];
    position[i] += velocity[i] * law.coast + gain * law.push;
    velocity[i] = velocity[i] * law.decay + gain * law.coast;
  }

  return !isZero(torque, row) || motion.angularDrag[row] !== 0
    ? turnUnderTorque(motion, row, inertia, seconds)
    : tumble(motion, row, inertia, seconds);
}

/** Moves a body on at its present velocity and spin. */
function coast(motion: Motion, row: number, inertia: Inertia, seconds: number): boolean {
  for (let i = 3 * row; i < 3 * row + 3; i++) motion.position[i] += motion.velocity[i] * seconds;
  return tumble(motion, row, inertia.steady, seconds);
}

/** Tumbles at the mean of the spin that torque and drag give, then goes on to its final value. */
function turnUnderTorque(motion: Motion, row: number, inertia: Inertia, seconds: number): boolean {
  const law = angularLaw.over(seconds, motion.angularDrag[row]);
  readVec3(spin, motion.angularVelocity, row);
  readVec3(acceleration, motion.torque, row);
  inertia.inverseTimes(acceleration, acceleration, readQuat(rotation, motion.rotation, row));

  const inertiaScale = motion.mass[row] * motion.scale[row] * motion.scale[row];
  for (let axis = 0; axis < 3; axis++) {
    const gain = acceleration[axis] / inertiaScale;
    meanSpin[axis] = (spin[axis] * law.coast + gain * law.push) / seconds;
    endSpin[axis] = spin[axis] * law.decay + gain * law.coast;
  }

  writeVec3(motion.angularVelocity, row, meanSpin);
  const isFinite = tumble(motion, row, inertia, seconds);
  for (let axis = 0; axis < 3; axis++) {
    motion.angularVelocity[3 * row + axis] += endSpin[axis] - meanSpin[axis];
  }
  return isFinite;
}

/** The constant force and torque that change a body's motion as its own do together with drag. */
export function pushWithDrag(
  out: { force: vec3; torque: vec3 },
  motion: Motion,
  row: number,
  inertia: Inertia,
  seconds: number,
): void {
  const mass = motion.mass[row];
  const drag = motion.drag[row];
  const angularDrag = motion.angularDrag[row];
  readVec3(out.force, motion.force, row);
  readVec3(out.torque, motion.torque, row);

  if (drag !== 0) {
    vec3.scaleAndAdd(out.force, out.force, readVec3(spin, motion.velocity, row), -mass * drag);
    vec3.scale(out.force, out.force, linearLaw.over(seconds, drag).coast / seconds);
  }
  if (angularDrag !== 0) {
    readVec3(spin, motion.angularVelocity, row);
    inertia.times(spin, spin, readQuat(rotation, motion.rotation, row));
    const inertiaScale = mass * motion.scale[row] * motion.scale[row];
    vec3.scaleAndAdd(out.torque, out.torque, spin, -inertiaScale * angularDrag);
    vec3.scale(out.torque, out.torque, angularLaw.over(seconds, angularDrag).coast / seconds);
  }
}
