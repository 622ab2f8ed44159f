/** The thrust that keeps a ship on a course. A burn is an acceleration, in world axes. */
import { clamp, lerp } from '../math/scalar';
import { clampLength, vec3 } from '../math/vector';
import type { ReadonlyVec3 } from '../math/vector';
import type { Course, Ship } from './course';
import type { Helm } from './helm';
import {
  directionOf,
  displacement,
  distanceToExit,
  perpendicularPart,
  pointAlong,
} from './kinematics';
import { SLIDE_RESPONSE } from './thrust';

/** How much worse an error of lift is than any other, for a ship that needs all its thrust to hover. */
const LIFT_WEIGHT = 20;

/** Brings a velocity onto the course, in no less than `step` seconds. */
export function burnFor(helm: Helm, velocity: ReadonlyVec3, course: Course, step = 0): vec3 {
  const { line } = course;
  const gain = (response: number): number => 1 / Math.max(response, step);
  const error = displacement(velocity, course.velocity);
  const steady = pointAlong(course.acceleration, velocity, helm.drag);

  // Side thrusters need no turn, so for what they can do they mend drift faster.
  const drift = perpendicularPart(error, line);
  const burn = pointAlong(perpendicularPart(steady, line), drift, gain(course.driftResponse));
  vec3.scale(drift, drift, Math.max(0, gain(SLIDE_RESPONSE) - gain(course.driftResponse)));
  vec3.add(burn, burn, clampLength(drift, drift, helm.sideThrust));

  const along = vec3.dot(steady, line) + vec3.dot(error, line) * gain(course.speedResponse);
  const most = helm.thrust + vec3.length(helm.hover);
  vec3.scaleAndAdd(burn, burn, line, clamp(along, -most, most));

  // Staying aloft comes first.
  const room = distanceToExit(helm.hover, directionOf(burn, line), helm.thrust);
  return vec3.add(burn, clampLength(burn, burn, room), helm.hover);
}

/** The part of a burn that the main engines should give, with the nose not yet where it belongs. */
export function engineBurn(
  helm: Helm,
  ship: Required<Ship>,
  burn: ReadonlyVec3,
  course: Course,
): number {
  const { nose } = ship;
  const along = vec3.dot(burn, nose);
  const missed = vec3.length(perpendicularPart(burn, nose)) - helm.sideThrust;
  if (missed <= 0) return along;

  // Thrust off the line makes drift, so it is held back, unless it brakes or bears the ship's weight.
  const lift = vec3.dot(helm.hover, nose);
  const isBraking = along * vec3.dot(nose, displacement(course.frame, ship.velocity)) < 0;
  const share = isBraking
    ? 1
    : (along * along) / (along * along + course.driftCost * missed * missed || 1);
  const steering = lerp(lift, along, share);
  const gravity = vec3.length(helm.hover);
  if (gravity === 0) return steering;

  // The least-squares fit to that, and to the upward part of the burn.
  const weight = LIFT_WEIGHT / (helm.thrust * gravity);
  return (steering + weight * lift * vec3.dot(burn, helm.hover)) / (1 + weight * lift * lift);
}
