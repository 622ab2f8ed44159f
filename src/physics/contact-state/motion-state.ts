/** The part of a `SolverBody` that knows nothing of its neighbours. */
import { DYNAMIC, STATIC } from '../../components/rigid-body';
import { TICK_SECONDS } from '../../ecs';
import type { Pose } from '../../math/pose';
import { writeVec3, type ReadonlyQuat, type ReadonlyVec3 } from '../../math/vector';
import { integrate } from '../integration/integrate';
import { isZero, type Inertia, type Motion } from '../integration/motion';

/** A compound's motion is summed afresh in each tick, which changes it by less than this. */
const ROUNDED_SPEED = 1e-6;

/** In `last`: its velocity and spin after the last tick, and its pose before its island's last step. */
const VELOCITY = 0;
const SPIN = 3;
const POSITION = 6;
const ROTATION = 9;
const UNKNOWN: readonly number[] = Array(13).fill(NaN);

/** A row of motion with its own time within the tick. It is only advanced when something happens to it. */
export class MotionState {
  motion!: Motion;
  row = 0;
  inertia!: Inertia;
  /** The time within the tick that its row stands for. */
  time = 0;
  /** True if its motion has been written to since the last tick, as a direct motor does. */
  isDriven = false;

  /** One list, as a pile reads it for every member in every tick. */
  private readonly last = UNKNOWN.slice();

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

  /** Before a step of its island. */
  rememberPose(): void {
    const { motion, row, last } = this;
    for (let axis = 0; axis < 3; axis++) last[POSITION + axis] = motion.position[3 * row + axis];
    for (let part = 0; part < 4; part++) last[ROTATION + part] = motion.rotation[4 * row + part];
  }

  readLastPose(out: Pose): Pose {
    for (let axis = 0; axis < 3; axis++) out.position[axis] = this.last[POSITION + axis];
    for (let part = 0; part < 4; part++) out.rotation[part] = this.last[ROTATION + part];
    return out;
  }

  /** About how far a point within this radius has gone since `rememberPose`. */
  lastMove(radius: number): number {
    const { motion, row, last } = this;
    let squaredMove = 0;
    let squaredTurn = 0;
    for (let part = 0; part < 4; part++) {
      const move = part < 3 ? motion.position[3 * row + part] - last[POSITION + part] : 0;
      const turn = motion.rotation[4 * row + part] - last[ROTATION + part];
      squaredMove += move * move;
      squaredTurn += turn * turn;
    }
    return Math.sqrt(squaredMove) + 2 * Math.sqrt(squaredTurn) * radius;
  }

  /** At the start of a tick. */
  noteWrites(): void {
    const { velocity, angularVelocity } = this.motion;
    let change = 0;
    for (let axis = 0; axis < 3; axis++) {
      change += Math.abs(velocity[3 * this.row + axis] - this.last[VELOCITY + axis]);
      change += Math.abs(angularVelocity[3 * this.row + axis] - this.last[SPIN + axis]);
    }
    this.isDriven = change > ROUNDED_SPEED;
  }

  endTick(): void {
    this.advanceTo(TICK_SECONDS);
    for (let axis = 0; axis < 3; axis++) {
      this.last[VELOCITY + axis] = this.motion.velocity[3 * this.row + axis];
      this.last[SPIN + axis] = this.motion.angularVelocity[3 * this.row + axis];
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
