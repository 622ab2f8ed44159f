/** A place and an orientation: a rigid transform. */
import { rotate, unrotate } from './rotation';
import { mat4, quat, vec3 } from './vector';
import type { ReadonlyQuat, ReadonlyVec3 } from './vector';

/** A position and a rotation: a rigid transform. */
export interface Pose {
  position: vec3;
  rotation: quat;
}

export interface ReadonlyPose {
  readonly position: ReadonlyVec3;
  readonly rotation: ReadonlyQuat;
}

const offset = vec3.create();

/** At the origin, with no rotation. */
export function createPose(): Pose {
  return { position: vec3.create(), rotation: quat.create() };
}

/** Takes a point from the pose's own axes to those that the pose is given in. */
export function transformPoint(out: vec3, point: ReadonlyVec3, pose: ReadonlyPose): vec3 {
  return vec3.add(out, rotate(offset, point, pose.rotation), pose.position);
}

/** The inverse of `transformPoint`. */
export function untransformPoint(out: vec3, point: ReadonlyVec3, pose: ReadonlyPose): vec3 {
  return unrotate(out, vec3.subtract(offset, point, pose.position), pose.rotation);
}

/** Where `child`, given in `parent`'s axes, stands in the world. */
export function composePoses(out: Pose, parent: ReadonlyPose, child: ReadonlyPose): Pose {
  transformPoint(out.position, child.position, parent);
  quat.multiply(out.rotation, parent.rotation, child.rotation);
  return out;
}

export function invertPose(out: Pose, pose: ReadonlyPose): Pose {
  unrotate(out.position, vec3.negate(offset, pose.position), pose.rotation);
  quat.conjugate(out.rotation, pose.rotation);
  return out;
}

/** Column-major, as WebGL and glTF have it. */
export function poseToMatrix(out: mat4, pose: ReadonlyPose): mat4 {
  return mat4.fromRotationTranslation(out, pose.rotation, pose.position);
}
