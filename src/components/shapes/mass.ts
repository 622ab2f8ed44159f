/** Where mass lies, in a form that can be moved and added up. */
import { transformPoint } from '../../math/pose';
import type { ReadonlyPose } from '../../math/pose';
import { principalAxes } from '../../math/principal-axes';
import { rotate } from '../../math/rotation';
import { mat3, NOSE, quat, RIGHT, UP, vec3 } from '../../math/vector';
import type { ReadonlyQuat, ReadonlyVec3 } from '../../math/vector';

export interface MassLayout {
  readonly centerOfMass: ReadonlyVec3;
  /** The principal moments of inertia of one kilogram. */
  readonly unitInertia: ReadonlyVec3;
  /** Takes the principal axes to the body's. */
  readonly inertiaAxes: ReadonlyQuat;
}

export interface Lump extends MassLayout {
  readonly mass: number;
}

/** The same lump, given in the axes that `pose` is given in. */
export function placeLump(lump: Lump, pose: ReadonlyPose): Lump {
  return {
    ...lump,
    centerOfMass: transformPoint(vec3.create(), lump.centerOfMass, pose),
    inertiaAxes: quat.multiply(quat.create(), pose.rotation, lump.inertiaAxes),
  };
}

export function joinLumps(lumps: readonly Lump[]): Lump {
  if (lumps.length === 1) return lumps[0];

  const mass = lumps.reduce((sum, lump) => sum + lump.mass, 0);
  const centerOfMass = vec3.create();
  for (const lump of lumps) {
    vec3.scaleAndAdd(centerOfMass, centerOfMass, lump.centerOfMass, lump.mass / mass);
  }

  const tensor = mat3.set(mat3.create(), 0, 0, 0, 0, 0, 0, 0, 0, 0);
  for (const lump of lumps) {
    const share = lump.mass / mass;
    addOwnInertia(tensor, lump, share);
    addPointInertia(tensor, vec3.subtract(vec3.create(), lump.centerOfMass, centerOfMass), share);
  }
  const { values, axes } = principalAxes(tensor);
  return { mass, centerOfMass, unitInertia: values, inertiaAxes: axes };
}

/** Adds the inertia tensor of a point mass about the origin: m (|r|² 1 − r rᵀ). */
export function addPointInertia(tensor: mat3, point: ReadonlyVec3, mass: number): void {
  for (let axis = 0; axis < 3; axis++) tensor[4 * axis] += mass * vec3.squaredLength(point);
  addOuterProduct(tensor, point, -mass);
}

function addOwnInertia(tensor: mat3, lump: Lump, mass: number): void {
  [NOSE, UP, RIGHT].forEach((axis, index) => {
    const turned = rotate(vec3.create(), axis, lump.inertiaAxes);
    addOuterProduct(tensor, turned, mass * lump.unitInertia[index]);
  });
}

function addOuterProduct(tensor: mat3, vector: ReadonlyVec3, weight: number): void {
  for (let row = 0; row < 3; row++) {
    for (let column = 0; column < 3; column++) {
      tensor[3 * column + row] += weight * vector[row] * vector[column];
    }
  }
}
