/**
 * What Rapier has of a body, to tell whether anything else has changed that since. It is one flat
 * list, as every member of a pile is compared twice in each tick, and reading memory is the cost.
 */
import type { ReadonlyVec3 } from '../../math/vector';
import type { MotionState } from '../contact-state/motion-state';

type KnownState = number[];

const POSITION = 0;
const ROTATION = 3;
const VELOCITY = 7;
const SPIN = 10;
const FORCE = 13;
const TORQUE = 16;
const LENGTH = 19;

interface Push {
  readonly force: ReadonlyVec3;
  readonly torque: ReadonlyVec3;
}

/** It matches no pose or motion, and has no push. */
export function createKnownState(): KnownState {
  return Array.from({ length: LENGTH }, (_, index) => (index < FORCE ? NaN : 0));
}

export function keepRow(known: KnownState, { motion, row }: MotionState): void {
  for (let part = 0; part < 4; part++) known[ROTATION + part] = motion.rotation[4 * row + part];
  for (let axis = 0; axis < 3; axis++) {
    known[POSITION + axis] = motion.position[3 * row + axis];
    known[VELOCITY + axis] = motion.velocity[3 * row + axis];
    known[SPIN + axis] = motion.angularVelocity[3 * row + axis];
  }
}

export function keepPush(known: KnownState, { force, torque }: Push): void {
  for (let axis = 0; axis < 3; axis++) {
    known[FORCE + axis] = force[axis];
    known[TORQUE + axis] = torque[axis];
  }
}

export function hasPose(known: KnownState, { motion, row }: MotionState): boolean {
  return (
    matches(known, POSITION, motion.position, 3 * row) &&
    matches(known, ROTATION, motion.rotation, 4 * row) &&
    known[ROTATION + 3] === motion.rotation[4 * row + 3]
  );
}

export function hasMotion(known: KnownState, { motion, row }: MotionState): boolean {
  return (
    matches(known, VELOCITY, motion.velocity, 3 * row) &&
    matches(known, SPIN, motion.angularVelocity, 3 * row)
  );
}

export function hasPush(known: KnownState, { force, torque }: Push): boolean {
  for (let axis = 0; axis < 3; axis++) {
    if (known[FORCE + axis] !== force[axis] || known[TORQUE + axis] !== torque[axis]) return false;
  }
  return true;
}

/** Compares three numbers. */
function matches(known: KnownState, at: number, column: Float64Array, from: number): boolean {
  return (
    known[at] === column[from] &&
    known[at + 1] === column[from + 1] &&
    known[at + 2] === column[from + 2]
  );
}
