/** Where to point the nose, since the main engines push only along it. */
import { angleBetween } from '../math/rotation';
import { clampLength, vec3 } from '../math/vector';
import type { ReadonlyVec3 } from '../math/vector';
import type { Course } from './course';
import { turnTime } from './handling';
import type { Helm } from './helm';
import { directionOf, displacement, perpendicularPart, pointAlong } from './kinematics';

/**
 * A slight burn hardly moves the nose, which keeps a ship calm. It is slight if it is less than this
 * share of full thrust, and would move the ship by less than about these metres in a quarter turn.
 */
const CALM_SHARE = 0.05;
const CALM_DISTANCE = 1;
/** Metres that a ship may fall while it turns, just to fly nose first. */
const HARMLESS_FALL = 3;

export function facingFor(helm: Helm, burn: ReadonlyVec3, course: Course): ReadonlyVec3 {
  const line = engineLine(helm, burn, course.heading);
  const backwards = vec3.negate(vec3.create(), line);
  if (!(helm.hasForward && helm.hasReverse)) return helm.hasForward ? line : backwards;

  const angle = angleBetween(noseAtRest(helm), line);
  const extraTime = turnTime(helm, angle) - turnTime(helm, Math.PI - angle);
  const fallTime = Math.sqrt((2 * HARMLESS_FALL) / vec3.length(helm.hover));
  const patience = Math.min(course.patience, fallTime) * vec3.dot(line, course.heading);
  return extraTime <= patience ? line : backwards;
}

/** Seconds until an engine can push along a unit direction. */
export function timeToPush(helm: Helm, direction: ReadonlyVec3): number {
  const angle = angleBetween(noseAtRest(helm), direction);
  const [forward, reverse] = [
    helm.hasForward ? angle : Infinity,
    helm.hasReverse ? Math.PI - angle : Infinity,
  ];
  return turnTime(helm, Math.min(forward, reverse));
}

/** Roughly where the nose would be if the ship stopped turning now. */
export function noseAtRest({ nose, swing, turnAcceleration }: Helm): vec3 {
  return pointAlong(nose, swing, vec3.length(swing) / (2 * turnAcceleration));
}

/** The direction of what the side thrusters leave of a burn, drawn to `heading` if that is little. */
function engineLine(helm: Helm, burn: ReadonlyVec3, heading: ReadonlyVec3): ReadonlyVec3 {
  const sideways = perpendicularPart(burn, heading);
  const rest = displacement(clampLength(sideways, sideways, helm.sideThrust), burn);
  const slight = Math.min(
    CALM_SHARE * helm.thrust,
    CALM_DISTANCE / (helm.turnDelay * helm.turnDelay),
  );
  const urge = vec3.length(rest) / slight;
  const isBacking = helm.hasForward && helm.hasReverse && vec3.dot(rest, heading) < 0;
  const calm = vec3.scale(vec3.create(), heading, isBacking ? -1 : 1);
  return directionOf(pointAlong(calm, directionOf(rest, heading), urge * urge * urge), heading);
}
