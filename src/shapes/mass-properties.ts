/** Mass, centre of mass and inertia: of each kind of shape, and of several together. */
import { transformPoint, type ReadonlyPose } from '../math/pose';
import { principalAxes } from '../math/principal-axes';
import { rotate } from '../math/rotation';
import { mat3, NO_ROTATION, NOSE, quat, readVec3, RIGHT, UP, vec3, ZERO } from '../math/vector';
import type { ReadonlyQuat, ReadonlyVec3 } from '../math/vector';
import type { Shape, Triangles } from './shape';

export interface MassDistribution {
  readonly centerOfMass: ReadonlyVec3;
  /** The principal moments of inertia of one kilogram. */
  readonly unitInertia: ReadonlyVec3;
  /** Takes the principal axes to the body's. */
  readonly inertiaAxes: ReadonlyQuat;
}

export interface MassProperties extends MassDistribution {
  readonly mass: number;
}

/** The same mass, given in the axes that `pose` is given in. */
export function transformMass(part: MassProperties, pose: ReadonlyPose): MassProperties {
  return {
    ...part,
    centerOfMass: transformPoint(vec3.create(), part.centerOfMass, pose),
    inertiaAxes: quat.multiply(quat.create(), pose.rotation, part.inertiaAxes),
  };
}

export function combineMasses(parts: readonly MassProperties[]): MassProperties {
  if (parts.length === 1) return parts[0];

  const mass = parts.reduce((sum, part) => sum + part.mass, 0);
  const centerOfMass = vec3.create();
  for (const part of parts) {
    vec3.scaleAndAdd(centerOfMass, centerOfMass, part.centerOfMass, part.mass / mass);
  }

  const tensor = mat3.set(mat3.create(), 0, 0, 0, 0, 0, 0, 0, 0, 0);
  for (const part of parts) {
    const share = part.mass / mass;
    addOwnInertia(tensor, part, share);
    addPointInertia(tensor, vec3.subtract(vec3.create(), part.centerOfMass, centerOfMass), share);
  }
  const { values, axes } = principalAxes(tensor);
  return { mass, centerOfMass, unitInertia: values, inertiaAxes: axes };
}

/** Adds the inertia tensor of a point mass about the origin: m (|r|² 1 − r rᵀ). */
function addPointInertia(tensor: mat3, point: ReadonlyVec3, mass: number): void {
  for (let axis = 0; axis < 3; axis++) tensor[4 * axis] += mass * vec3.squaredLength(point);
  addOuterProduct(tensor, point, -mass);
}

function addOwnInertia(tensor: mat3, part: MassProperties, mass: number): void {
  [NOSE, UP, RIGHT].forEach((axis, index) => {
    const turned = rotate(vec3.create(), axis, part.inertiaAxes);
    addOuterProduct(tensor, turned, mass * part.unitInertia[index]);
  });
}

function addOuterProduct(tensor: mat3, vector: ReadonlyVec3, weight: number): void {
  for (let row = 0; row < 3; row++) {
    for (let column = 0; column < 3; column++) {
      tensor[3 * column + row] += weight * vector[row] * vector[column];
    }
  }
}

/** In the shape's own axes, at a density of 1. Triangle meshes and planes have no volume. */
export function massOfShape(shape: Shape): MassProperties | undefined {
  switch (shape.kind) {
    case 'sphere':
      return capsuleMass(shape.radius, 0);
    case 'capsule':
      return capsuleMass(shape.radius, shape.halfHeight);
    case 'box':
      return boxMass(shape.halfSize);
    case 'hull':
      return hullMass(shape);
    default:
      return undefined;
  }
}

function centeredMass(mass: number, unitInertia: ReadonlyVec3): MassProperties {
  return { mass, unitInertia, centerOfMass: ZERO, inertiaAxes: NO_ROTATION };
}

function boxMass([x, y, z]: ReadonlyVec3): MassProperties {
  const moments = [(y * y + z * z) / 3, (x * x + z * z) / 3, (x * x + y * y) / 3];
  return centeredMass(8 * x * y * z, moments);
}

/** A cylinder of half-height h between two half balls of radius r. */
function capsuleMass(r: number, h: number): MassProperties {
  const ballVolume = (4 / 3) * Math.PI * r * r * r;
  const volume = ballVolume + 2 * Math.PI * r * r * h;
  const ball = ballVolume / volume;
  const cylinder = 1 - ball;

  const along = ball * (0.4 * r * r) + (cylinder * r * r) / 2;
  const across =
    ball * (0.4 * r * r + h * h + 0.75 * h * r) + cylinder * ((r * r) / 4 + (h * h) / 3);
  return centeredMass(volume, [across, along, across]);
}

/** Sums the tetrahedra between one vertex and every triangle. */
function hullMass({ positions, indices }: Triangles): MassProperties {
  const apex = readVec3(vec3.create(), positions, indices[0]);
  const tensor = mat3.set(mat3.create(), 0, 0, 0, 0, 0, 0, 0, 0, 0);
  const center = vec3.create();
  let mass = 0;

  for (let first = 0; first < indices.length; first += 3) {
    const [a, b, c] = [0, 1, 2].map((corner) => {
      const vertex = readVec3(vec3.create(), positions, indices[first + corner]);
      return vec3.subtract(vertex, vertex, apex);
    });
    const volume = vec3.dot(a, vec3.cross(vec3.create(), b, c)) / 6;
    const sum = vec3.add(vec3.create(), vec3.add(vec3.create(), a, b), c);
    // A tetrahedron's second moments are those of a twentieth of it at each corner and at their sum.
    for (const point of [a, b, c, sum]) addPointInertia(tensor, point, volume / 20);
    vec3.scaleAndAdd(center, center, sum, volume / 4);
    mass += volume;
  }

  vec3.scale(center, center, 1 / mass);
  addPointInertia(tensor, center, -mass);
  const { values, axes } = principalAxes(mat3.multiplyScalar(tensor, tensor, 1 / mass));
  const centerOfMass = vec3.add(center, center, apex);
  return { mass, centerOfMass, unitInertia: values, inertiaAxes: axes };
}
