/** What a ship's thrusters can do, and keeping a push within it. */
import { number, optional } from '../ecs';
import { clamp } from '../math/scalar';
import { clampLength, vec3 } from '../math/vector';
import type { ReadonlyVec3 } from '../math/vector';

/** For each of the body's axes, with min ≤ 0 ≤ max. */
export interface AxisRange {
  readonly min: ReadonlyVec3;
  readonly max: ReadonlyVec3;
}

export interface Limits {
  readonly force: AxisRange;
  readonly torque: AxisRange;
  readonly velocity?: AxisRange;
  readonly angularVelocity?: AxisRange;
  /** The axes share their strength: the limits hold for the whole torque and the whole side force. */
  readonly round?: boolean;
}

/** The attributes that every pilot has. */
export const THRUST_FIELDS = {
  maxForce: number({ min: 0, unit: 'N', doc: 'Thrust along the nose, forwards or backwards.' }),
  maxTorque: number({ min: 0, unit: 'N·m', doc: 'Torque about any axis.' }),
  maxSideForce: number({ default: 0, min: 0, unit: 'N', doc: 'Thrust across the nose.' }),
  maxSpeed: optional(number({ above: 0, unit: 'm/s', doc: 'A speed that it keeps below.' })),
};

export interface Thrust {
  readonly maxForce: number;
  readonly maxTorque: number;
  readonly maxSideForce?: number;
  readonly maxReverseForce?: number;
  readonly maxSpeed?: number;
}

export function thrustLimits(thrust: Thrust): Limits {
  const { maxForce, maxTorque, maxSideForce = 0, maxReverseForce = maxForce, maxSpeed } = thrust;
  return {
    force: {
      min: [-maxReverseForce, -maxSideForce, -maxSideForce],
      max: [maxForce, maxSideForce, maxSideForce],
    },
    torque: eitherWay([maxTorque, maxTorque, maxTorque]),
    velocity: maxSpeed === undefined ? undefined : eitherWay([maxSpeed, maxSpeed, maxSpeed]),
    round: true,
  };
}

export function eitherWay(max: ReadonlyVec3): AxisRange {
  return { min: vec3.negate(vec3.create(), max), max };
}

/** What an axis can do in both senses, and so can undo. */
export function weakerSense({ min, max }: AxisRange, axis: number): number {
  return Math.min(-min[axis], max[axis]);
}

export function clampToRange(out: vec3, local: ReadonlyVec3, { min, max }: AxisRange): vec3 {
  for (let axis = 0; axis < 3; axis++) out[axis] = clamp(local[axis], min[axis], max[axis]);
  return out;
}

/** The part of a force, in the body's axes, that the thrusters can give. */
export function fitForce(local: ReadonlyVec3, { force, round }: Limits): vec3 {
  if (!round) return clampToRange(vec3.create(), local, force);

  const fitted = clampLength(vec3.create(), [0, local[1], local[2]], force.max[1]);
  fitted[0] = clamp(local[0], force.min[0], force.max[0]);
  return fitted;
}

export function fitTorque(local: ReadonlyVec3, { torque, round }: Limits): vec3 {
  const fitted = vec3.create();
  return round ? clampLength(fitted, local, torque.max[0]) : clampToRange(fitted, local, torque);
}
