import { defineResource } from '../../ecs';
import { NO_ROTATION, ZERO } from '../../math/vector';
import type { ReadonlyVec3 } from '../../math/vector';
import { joinLumps, placeLump } from './mass';
import type { Lump, MassLayout } from './mass';
import type { Shape } from './shape';
import { lumpOf } from './shape-mass';
import { reachFrom, thicknessOf } from './shape-size';

/** The shapes that many bodies share, and what follows from them, all at scale 1. */
export interface PhysicsModel extends MassLayout {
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
export const PhysicsModels = defineResource<PhysicsModel[]>({ create: () => [] });

/** For a model with no volume, which is never dynamic. */
const WEIGHTLESS: Lump = {
  mass: 0,
  centerOfMass: ZERO,
  unitInertia: [1, 1, 1],
  inertiaAxes: NO_ROTATION,
};

export function createPhysicsModel(spec: PhysicsModelSpec): PhysicsModel {
  const { shapes, density, inertia } = spec;
  const lumps = shapes.flatMap((shape) => {
    const lump = lumpOf(shape);
    return lump ? [placeLump(lump, shape)] : [];
  });
  const whole = lumps.length > 0 ? joinLumps(lumps) : WEIGHTLESS;
  const mass = density === undefined ? (spec.mass ?? 1) : density * whole.mass;

  return {
    shapes,
    density,
    volume: whole.mass,
    radius: shapes.reduce((most, shape) => Math.max(most, reachFrom(ZERO, shape)), 0),
    thickness: shapes.reduce((least, shape) => Math.min(least, thicknessOf(shape)), Infinity),
    centerOfMass: spec.centerOfMass ?? whole.centerOfMass,
    unitInertia: inertia ? Array.from(inertia, (moment) => moment / mass) : whole.unitInertia,
    inertiaAxes: inertia ? NO_ROTATION : whole.inertiaAxes,
  };
}
