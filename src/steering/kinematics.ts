/** The maths of motion that moving, turning and aiming share. */
import { cross, directionOf, displacement, dot } from '../math/algebra';
import { perpendicularPart, pointAlong, scaled, squaredLengthOf } from '../math/algebra';
import { cos, sin } from '../math/scalar';
import { RIGHT, UP, type vec3, type ReadonlyVec3 } from '../math/vector';

/** Where something is and how it moves, in world axes. */
export interface Motion {
  readonly position: ReadonlyVec3;
  readonly velocity: ReadonlyVec3;
}

/** How well a ship can slow down. Distances may be angles, and speeds spins. */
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
  const along = dot(start, direction);
  const spare = radius * radius - squaredLengthOf(start);
  return Math.max(0, Math.sqrt(Math.max(0, along * along + spare)) - along);
}

/** Unit vectors at right angles to a unit direction, evenly spaced round it from `start`. */
export function ringAbout(direction: ReadonlyVec3, count: number, start = UP): vec3[] {
  const first = directionOf(
    perpendicularPart(start, direction),
    directionOf(perpendicularPart(UP, direction), RIGHT),
  );
  const second = cross(direction, first);
  return Array.from({ length: count }, (_, index) => {
    const angle = (2 * Math.PI * index) / count;
    return pointAlong(scaled(first, cos(angle)), second, sin(angle));
  });
}

/** Seconds until a shot first meets a target that keeps its velocity; `undefined` if none can. */
export function interceptTime(
  offset: ReadonlyVec3,
  relativeVelocity: ReadonlyVec3,
  shotSpeed: number,
): number | undefined {
  // |offset + relativeVelocity·t| = shotSpeed·t, in the form that also holds at equal speeds.
  const a = squaredLengthOf(relativeVelocity) - shotSpeed * shotSpeed;
  const halfB = dot(offset, relativeVelocity);
  const c = squaredLengthOf(offset);
  const divisor = Math.sqrt(halfB * halfB - a * c) - halfB;
  return divisor > 0 ? c / divisor : undefined;
}

/** The point to put the nose on, for a shot that inherits the shooter's velocity. */
export function leadPoint(shooter: Motion, target: Motion, shotSpeed: number): vec3 | undefined {
  const relativeVelocity = displacement(shooter.velocity, target.velocity);
  const time = interceptTime(
    displacement(shooter.position, target.position),
    relativeVelocity,
    shotSpeed,
  );
  return time === undefined ? undefined : pointAlong(target.position, relativeVelocity, time);
}
