/** A course is the velocity that a ship should have now, and how briskly to take it up. */
import { vec3, ZERO } from '../math/vector';
import type { ReadonlyVec3 } from '../math/vector';
import { brakesAlong } from './brakes';
import type { Helm, Motion } from './helm';
import { directionOf, displacement } from './kinematics';

/** Seconds of turning that a pilot will spend to fly nose first, though reverse would do as well. */
export const PATIENCE = 1.6;
/** In m/s. A ship that is slower than this is as good as at rest, and has no direction of travel. */
export const CREEP_SPEED = 0.5;
/** Speed is mended this many times within the lag of the brakes, which settles without a swing. */
export const SPEED_GAIN = 3;

export interface Course {
  readonly velocity: ReadonlyVec3;
  /** The rate at which that velocity is about to change. */
  readonly acceleration: ReadonlyVec3;
  /** The goal's velocity. Thrust that brings the ship's nearer to it is braking. */
  readonly frame: ReadonlyVec3;
  /** Towards the goal. Speed along it is quick to mend; drift across it takes a turn of the nose. */
  readonly line: ReadonlyVec3;
  /** How far along the line the ship is to stop; Infinity if it is not. */
  readonly toStop: number;
  /** Seconds in which to mend speed and drift. */
  readonly speedResponse: number;
  readonly driftResponse: number;
  /** How much worse it is to make drift than it is good to gain speed. */
  readonly driftCost: number;
  /** Where the nose should rest, and the seconds of turning that this is worth. */
  readonly heading: ReadonlyVec3;
  readonly patience: number;
}

/** A forecast leaves out the nose, which is then taken to have come round. */
export type Ship = Motion & { readonly nose?: ReadonlyVec3 };

/** The course that takes up a velocity and holds it. */
export function courseAt(
  helm: Helm,
  ship: Ship,
  velocity: ReadonlyVec3,
  patience = PATIENCE,
): Course {
  const line = directionOf(displacement(ship.velocity, velocity), helm.nose);
  const againstDrag = vec3.scale(vec3.create(), velocity, helm.drag);
  const response = brakesAlong(helm, line, againstDrag, helm.turnDelay / 2).lag / SPEED_GAIN;
  return {
    velocity,
    acceleration: ZERO,
    frame: ship.velocity,
    line,
    toStop: Infinity,
    speedResponse: response,
    driftResponse: response,
    driftCost: 1,
    heading: headingFor(helm, velocity),
    patience,
  };
}

export function headingFor(helm: Helm, travel: ReadonlyVec3): ReadonlyVec3 {
  return vec3.length(travel) > CREEP_SPEED ? directionOf(travel, helm.nose) : helm.nose;
}
