/** The sums that moving and turning share. Distances may be angles, and speeds spins. */
import { cos, sin } from '../math/scalar';
import { RIGHT, UP, vec3 } from '../math/vector';
import type { ReadonlyVec3 } from '../math/vector';

export interface Brakes {
  readonly deceleration: number;
  /** Seconds until they bite. Close to the end, the distance shrinks with this time constant. */
  readonly lag: number;
  readonly drag: number;
}

/** Drag alone allows drag × distance, but only two thirds of that can be added to what brakes allow. */
const DRAG_SHARE = 2 / 3;

/** The greatest speed from which the brakes get down to `endSpeed` within a distance. */
export function approachSpeed(distance: number, brakes: Brakes, endSpeed = 0): number {
  const lost = brakes.deceleration * brakes.lag;
  const end = endSpeed + lost;
  const braked = Math.sqrt(2 * brakes.deceleration * distance + end * end) - lost;
  return braked + DRAG_SHARE * brakes.drag * distance;
}

/** How much `approachSpeed` falls for each metre of the approach. */
export function speedSlope(speed: number, { deceleration, lag, drag }: Brakes): number {
  return deceleration / (speed + deceleration * lag) + DRAG_SHARE * drag;
}

/** How far one can go from `start` along a unit direction, and stay within `radius` of zero. */
export function distanceToExit(
  start: ReadonlyVec3,
  direction: ReadonlyVec3,
  radius: number,
): number {
  const along = vec3.dot(start, direction);
  const spare = radius * radius - vec3.squaredLength(start);
  return Math.max(0, Math.sqrt(Math.max(0, along * along + spare)) - along);
}

/** The part of a vector that is at right angles to a unit direction. */
export function perpendicularPart(vector: ReadonlyVec3, direction: ReadonlyVec3): vec3 {
  return vec3.scaleAndAdd(vec3.create(), vector, direction, -vec3.dot(vector, direction));
}

/** The unit vector along `vector`, or `fallback` if it has no length. */
export function directionOf(vector: ReadonlyVec3, fallback: ReadonlyVec3): ReadonlyVec3 {
  const length = vec3.length(vector);
  return length > 1e-9 ? vec3.scale(vec3.create(), vector, 1 / length) : fallback;
}

/** Unit vectors at right angles to a unit direction, evenly spaced round it from `start`. */
export function ringAbout(direction: ReadonlyVec3, count: number, start = UP): vec3[] {
  const first = directionOf(
    perpendicularPart(start, direction),
    directionOf(perpendicularPart(UP, direction), RIGHT),
  );
  const second = vec3.cross(vec3.create(), direction, first);
  return Array.from({ length: count }, (_, index) => {
    const angle = (2 * Math.PI * index) / count;
    return pointAlong(vec3.scale(vec3.create(), first, cos(angle)), second, sin(angle));
  });
}

export function displacement(from: ReadonlyVec3, to: ReadonlyVec3): vec3 {
  return vec3.subtract(vec3.create(), to, from);
}

export function pointAlong(start: ReadonlyVec3, direction: ReadonlyVec3, amount: number): vec3 {
  return vec3.scaleAndAdd(vec3.create(), start, direction, amount);
}
