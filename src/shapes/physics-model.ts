import { defineCache } from '../ecs';
import { untransformPoint } from '../math/pose';
import { NO_ROTATION, readVec3, vec3, ZERO, type ReadonlyVec3 } from '../math/vector';
import { combineMasses, massOfShape, transformMass } from './mass-properties';
import type { MassDistribution, MassProperties } from './mass-properties';
import type { Shape } from './shape';

/** The shapes that many bodies share, and what follows from them, all at scale 1. */
export interface PhysicsModel extends MassDistribution {
  readonly shapes: readonly Shape[];
  readonly volume: number;
  /** If set, a body's mass follows its scale. */
  readonly density?: number;
  /** Of the sphere about the body's origin that holds every shape; Infinity with a plane. */
  readonly radius: number;
  /** About half of the least width of its thinnest shape. */
  readonly thickness: number;
}

export interface PhysicsModelSpec {
  readonly shapes: readonly Shape[];
  readonly mass?: number;
  readonly density?: number;
  /** Moves the centre, and keeps the inertia. */
  readonly centerOfMass?: ReadonlyVec3;
  /** Moments about the body's axes, in kg·m², in place of those of the shapes. */
  readonly inertia?: ReadonlyVec3;
}

/** `Collider.model` is an index into this list. */
export const PhysicsModels = defineCache<PhysicsModel[]>({ create: () => [] });

/** For a model with no volume, which is never dynamic. */
const WEIGHTLESS: MassProperties = {
  mass: 0,
  centerOfMass: ZERO,
  unitInertia: [1, 1, 1],
  inertiaAxes: NO_ROTATION,
};

export function createPhysicsModel(spec: PhysicsModelSpec): PhysicsModel {
  const { shapes, density, inertia } = spec;
  const parts = shapes.flatMap((shape) => {
    const part = massOfShape(shape);
    return part ? [transformMass(part, shape)] : [];
  });
  const whole = parts.length > 0 ? combineMasses(parts) : WEIGHTLESS;
  const volume = whole.mass;
  const mass = massAtScale({ density, volume }, 1) ?? spec.mass ?? 1;

  return {
    shapes,
    density,
    volume,
    radius: shapes.reduce((most, shape) => Math.max(most, boundingRadiusAbout(ZERO, shape)), 0),
    thickness: shapes.reduce((least, shape) => Math.min(least, thicknessOf(shape)), Infinity),
    centerOfMass: spec.centerOfMass ?? whole.centerOfMass,
    unitInertia: inertia ? Array.from(inertia, (moment) => moment / mass) : whole.unitInertia,
    inertiaAxes: inertia ? NO_ROTATION : whole.inertiaAxes,
  };
}

/** What a body of the model weighs by its density; `undefined` if the model has none. */
export function massAtScale(
  { density, volume }: Pick<PhysicsModel, 'density' | 'volume'>,
  scale: number,
): number | undefined {
  return density === undefined ? undefined : density * volume * scale * scale * scale;
}

/** The distance from a point, in the body's axes, to the furthest part of the shape. */
export function boundingRadiusAbout(point: ReadonlyVec3, shape: Shape): number {
  const local = untransformPoint(vec3.create(), point, shape);
  const [x, y, z] = Array.from(local, Math.abs);
  switch (shape.kind) {
    case 'sphere':
      return vec3.distance(point, shape.position) + shape.radius;
    case 'capsule':
      return vec3.length([x, y + shape.halfHeight, z]) + shape.radius;
    case 'box':
      return vec3.length(vec3.add(local, [x, y, z], shape.halfSize));
    case 'plane':
      return Infinity;
    default:
      return furthestVertex(local, shape.positions);
  }
}

/** About half of the shape's least width: how deep something may sink in and still be pushed back. */
function thicknessOf(shape: Shape): number {
  switch (shape.kind) {
    case 'sphere':
    case 'capsule':
      return shape.radius;
    case 'box':
      return Math.min(...shape.halfSize);
    case 'hull': {
      // That of the box with the same inertia.
      const [least, middle, most] = [...massOfShape(shape)!.unitInertia].sort((a, b) => a - b);
      return Math.sqrt(Math.max(0, 1.5 * (least + middle - most)));
    }
    case 'triangles':
      return 0;
    case 'plane':
      return Infinity;
  }
}

export function furthestVertex(point: ReadonlyVec3, positions: Float32Array): number {
  const vertex = vec3.create();
  let furthest = 0;
  for (let index = 0; index < positions.length / 3; index++) {
    furthest = Math.max(furthest, vec3.distance(point, readVec3(vertex, positions, index)));
  }
  return furthest;
}
