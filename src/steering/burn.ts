/** Following a course with main engines that point only along the nose. */
import { angularVelocityOf } from '../components/body';
import { angleBetween } from '../math/rotation';
import { clamp } from '../math/scalar';
import { clampLength, vec3 } from '../math/vector';
import type { ReadonlyVec3 } from '../math/vector';
import { inBodyAxes } from './attitude';
import type { Course } from './course';
import { turnTime } from './helm';
import type { Helm } from './helm';
import { across, between, directionOf, roomAlong, stepped } from './kinematics';
import { fitForce } from './limits';
import { SLIDE_RESPONSE } from './thrust';

/** A wish for less than this share of full thrust hardly moves the nose, which keeps a ship calm. */
const CALM_SHARE = 0.05;

/** The thrust, as an acceleration, that brings a velocity onto a course in no less than `step` seconds. */
export function burnFor(helm: Helm, velocity: ReadonlyVec3, course: Course, step = 0): vec3 {
  const { line } = course;
  const gain = (response: number): number => 1 / Math.max(response, step);
  const error = between(velocity, course.velocity);
  const steady = stepped(course.acceleration, velocity, helm.drag);

  // Side thrusters need no turn, so for what they can do they mend drift faster.
  const drift = across(error, line);
  const burn = stepped(across(steady, line), drift, gain(course.driftResponse));
  vec3.scale(drift, drift, Math.max(0, gain(SLIDE_RESPONSE) - gain(course.driftResponse)));
  vec3.add(burn, burn, clampLength(drift, drift, helm.sideThrust));

  const along = vec3.dot(steady, line) + vec3.dot(error, line) * gain(course.speedResponse);
  const most = helm.thrust + vec3.length(helm.hover);
  vec3.scaleAndAdd(burn, burn, line, clamp(along, -most, most));

  // Staying aloft comes first.
  const room = roomAlong(helm.hover, directionOf(burn, line), helm.thrust);
  return vec3.add(burn, clampLength(burn, burn, room), helm.hover);
}

/** Where the nose must point for a burn. */
export function facingFor(
  helm: Helm,
  burn: ReadonlyVec3,
  { heading, patience }: Course,
): ReadonlyVec3 {
  const sideways = across(burn, heading);
  const forEngines = between(clampLength(sideways, sideways, helm.sideThrust), burn);
  const hasBothEnds = helm.hasForward && helm.hasReverse;
  const calmSense = hasBothEnds && vec3.dot(forEngines, heading) < 0 ? -1 : 1;
  const line = directionOf(
    stepped(forEngines, heading, calmSense * CALM_SHARE * helm.thrust),
    heading,
  );
  const backwards = vec3.negate(vec3.create(), line);
  if (!hasBothEnds) return helm.hasForward ? line : backwards;

  const angle = angleBetween(noseAtRest(helm), line);
  const extraTime = turnTime(helm, angle) - turnTime(helm, Math.PI - angle);
  return extraTime <= patience * vec3.dot(line, heading) ? line : backwards;
}

/** The force, in the body's axes, that is worth firing before the nose has come round. */
export function forceFor(helm: Helm, burn: ReadonlyVec3, { frame, driftCost }: Course): vec3 {
  const force = inBodyAxes(helm, burn);
  const missed = vec3.length([0, force[1], force[2]]) - helm.sideThrust;
  const relative = between(frame, helm.velocity);
  const isBraking = force[0] * vec3.dot(helm.nose, relative) < 0;
  if (missed > 0 && !isBraking) {
    const useful = force[0] * force[0];
    force[0] *= useful / (useful + driftCost * missed * missed);
  }
  return fitForce(vec3.scale(force, force, helm.mass), helm.limits);
}

/** Roughly where the nose would be if the ship stopped turning now. */
function noseAtRest({ world, entity, nose, turnAcceleration }: Helm): vec3 {
  const swing = vec3.cross(vec3.create(), angularVelocityOf(world, entity), nose);
  return stepped(nose, swing, vec3.length(swing) / (2 * turnAcceleration));
}
