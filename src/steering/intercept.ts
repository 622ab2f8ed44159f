/** Where to shoot at something that moves. */
import { vec3 } from '../math/vector';
import type { ReadonlyVec3 } from '../math/vector';
import type { Motion } from './helm';
import { displacement, pointAlong } from './kinematics';

/** Seconds until a shot first meets a target that keeps its velocity; `undefined` if none can. */
export function interceptTime(
  offset: ReadonlyVec3,
  relativeVelocity: ReadonlyVec3,
  shotSpeed: number,
): number | undefined {
  // |offset + relativeVelocity·t| = shotSpeed·t, in the form that also holds at equal speeds.
  const a = vec3.squaredLength(relativeVelocity) - shotSpeed * shotSpeed;
  const halfB = vec3.dot(offset, relativeVelocity);
  const c = vec3.squaredLength(offset);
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
