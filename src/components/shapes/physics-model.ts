import { defineResource } from '../../ecs';
import { NO_ROTATION, ZERO } from '../../math/vector';
import type { ReadonlyQuat, ReadonlyVec3 } from '../../math/vector';
import type { Shape } from './shape';

/** The shapes that many bodies share, and what follows from them, all at scale 1. */
export interface PhysicsModel {
  readonly shapes: readonly Shape[];
  readonly volume: number;
  /** If set, a body's mass follows its scale. */
  readonly density?: number;
  /** Of the sphere about the body's origin that holds every shape; Infinity with a plane. */
  readonly radius: number;
  readonly centerOfMass: ReadonlyVec3;
  /** The principal moments of inertia of one kilogram. */
  readonly unitInertia: ReadonlyVec3;
  /** Takes the principal axes to the body's. */
  readonly inertiaAxes: ReadonlyQuat;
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
export const PhysicsModels = defineResource<PhysicsModel[]>({ create: () => [] });

export function createPhysicsModel(spec: PhysicsModelSpec): PhysicsModel {
  return {
    ...spec,
    volume: (4 / 3) * Math.PI,
    radius: 1,
    centerOfMass: spec.centerOfMass ?? ZERO,
    unitInertia: [0.4, 0.4, 0.4],
    inertiaAxes: NO_ROTATION,
  };
}
