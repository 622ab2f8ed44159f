/** The part of a `SolverBody` that knows nothing of its neighbours. */
import { DYNAMIC, STATIC } from '../../components/rigid-body';
import { TICK_SECONDS } from '../../ecs';
import { createPose, type Pose } from '../../math/pose';
import { writeVec3, type ReadonlyQuat, type ReadonlyVec3 } from '../../math/vector';
import { integrate } from '../integration/integrate';
import { isZero, type Inertia, type Motion } from '../integration/motion';

/** A compound's motion is summed afresh in each tick, which changes it by less than this. */
const ROUNDED_SPEED = 1e-6;

/** A row of motion with its own time within the tick. It is only advanced when something happens to it. */
export class MotionState {
  motion!: Motion;
  row = 0;
  inertia!: Inertia;
  /** The time within the tick that its row stands for. */
  time = 0;
  /** True if its motion has been written to since the last tick, as a direct motor does. */
  isDriven = false;

  /** Its velocity and spin at the end of the last tick. */
  private readonly lastMotion = [NaN, NaN, NaN, NaN, NaN, NaN];
  private keptPose: Pose | undefined = undefined;

  /** Where it was before its island's last step. */
  get lastPose(): Pose {
    return (this.keptPose ??= createPose());
  }

  get isStatic(): boolean {
    return this.motion.type[this.row] === STATIC;
  }

  get isSpinning(): boolean {
    return !isZero(this.motion.angularVelocity, this.row);
  }

  get isMoving(): boolean {
    return this.isSpinning || !isZero(this.motion.velocity, this.row);
  }

  /** True if forces move it. */
  get isFree(): boolean {
    return this.motion.type[this.row] === DYNAMIC;
  }

  get mass(): number {
    return this.motion.mass[this.row];
  }

  get scale(): number {
    return this.motion.scale[this.row];
  }

  /** Positions near it are rounded by this much. */
  get rounding(): number {
    const { motion, row } = this;
    let far = 0;
    for (let i = 3 * row; i < 3 * row + 3; i++) {
      far += Math.abs(motion.position[i]) + Math.abs(motion.velocity[i]) * TICK_SECONDS;
    }
    return 2 * Number.EPSILON * far;
  }

  /** True if it has exactly this pose. */
  isAt(position: ReadonlyVec3, rotation: ReadonlyQuat): boolean {
    const { motion, row } = this;
    return (
      holdsVec3(motion.position, row, position) &&
      motion.rotation[4 * row] === rotation[0] &&
      motion.rotation[4 * row + 1] === rotation[1] &&
      motion.rotation[4 * row + 2] === rotation[2] &&
      motion.rotation[4 * row + 3] === rotation[3]
    );
  }

  /** True if it has exactly this velocity and spin. */
  hasMotion(velocity: ReadonlyVec3, spin: ReadonlyVec3): boolean {
    const { motion, row } = this;
    return (
      holdsVec3(motion.velocity, row, velocity) && holdsVec3(motion.angularVelocity, row, spin)
    );
  }

  /** At the start of a tick. */
  noteWrites(): void {
    const { velocity, angularVelocity } = this.motion;
    let change = 0;
    for (let axis = 0; axis < 3; axis++) {
      change += Math.abs(velocity[3 * this.row + axis] - this.lastMotion[axis]);
      change += Math.abs(angularVelocity[3 * this.row + axis] - this.lastMotion[3 + axis]);
    }
    this.isDriven = change > ROUNDED_SPEED;
  }

  endTick(): void {
    this.advanceTo(TICK_SECONDS);
    for (let axis = 0; axis < 3; axis++) {
      this.lastMotion[axis] = this.motion.velocity[3 * this.row + axis];
      this.lastMotion[3 + axis] = this.motion.angularVelocity[3 * this.row + axis];
    }
  }

  advanceTo(time: number): void {
    if (time <= this.time) return;
    integrate(this.motion, this.row, this.inertia, time - this.time);
    this.time = time;
  }

  setMotion(velocity: ReadonlyVec3, spin: ReadonlyVec3): void {
    writeVec3(this.motion.velocity, this.row, velocity);
    writeVec3(this.motion.angularVelocity, this.row, spin);
  }
}

function holdsVec3(column: Float64Array, row: number, value: ReadonlyVec3): boolean {
  const at = 3 * row;
  return column[at] === value[0] && column[at + 1] === value[1] && column[at + 2] === value[2];
}
