import { angleBetween } from '../math/rotation';
import { clampLength, vec3 } from '../math/vector';
import type { ReadonlyVec3 } from '../math/vector';
import { turnTime } from './handling';
import { HOVER_SHARE } from './helm';
import type { Helm } from './helm';
import { distanceToExit, pointAlong } from './kinematics';
import type { Brakes } from './kinematics';

/** Braking is planned with this share of the thrust. The rest mends errors on the way. */
const PLANNED_SHARE = 0.96;
/** Seconds. Six ticks, so that even the nimblest ship settles rather than chatters. */
const MIN_LAG = 0.1;

/**
 * How well a ship can stop when it travels along `line`, with what thrust is left after gravity and
 * `upkeep`, the acceleration that it needs just to stay with its goal.
 */
export function brakesAlong(
  helm: Helm,
  line: ReadonlyVec3,
  upkeep: ReadonlyVec3,
  delay: number,
): Brakes {
  const { thrust, drag } = helm;
  const steady = vec3.add(vec3.create(), helm.hover, upkeep);
  clampLength(steady, steady, HOVER_SHARE * thrust);
  const back = vec3.negate(vec3.create(), line);
  const deceleration = distanceToExit(steady, back, thrust);

  // The thrust must swing from speeding up to slowing down. Reverse thrust spares most of that turn.
  const speedingUp = pointAlong(steady, line, distanceToExit(steady, line, thrust));
  const swing = angleBetween(speedingUp, pointAlong(steady, back, deceleration));
  const turn = helm.hasForward && helm.hasReverse ? Math.min(swing, Math.PI - swing) : swing;
  return {
    deceleration: PLANNED_SHARE * deceleration,
    lag: MIN_LAG + delay + turnTime(helm, turn),
    drag,
  };
}
