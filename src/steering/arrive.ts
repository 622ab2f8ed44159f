/** The course to a goal: straight at it, as fast as the ship can go and still slow down in time. */
import { lerp } from '../math/scalar';
import { vec3, ZERO } from '../math/vector';
import type { ReadonlyVec3 } from '../math/vector';
import { approachTo } from './approach';
import type { Approach } from './approach';
import { brakesAlong } from './brakes';
import { headingFor, PATIENCE, SPEED_GAIN } from './course';
import type { Course, Ship } from './course';
import type { Destination } from './goal';
import { turnTime } from './handling';
import type { Helm } from './helm';
import {
  approachSpeed,
  directionOf,
  displacement,
  distanceToExit,
  pointAlong,
  speedSlope,
} from './kinematics';
import type { Brakes } from './kinematics';
import { SLIDE_RESPONSE } from './thrust';

// The shares below gave the best times over random courses, for ships from agile to barge-like.

/** Of the speed that the next leg allows: for a hairpin, and for flying straight on. */
const HAIRPIN_SHARE = 0.12;
const STRAIGHT_SHARE = 0.9;
/** Drift is mended in this share of a quarter turn, or of the time to get up to speed if longer. */
const DRIFT_TURN_SHARE = 0.4;
const DRIFT_BURN_SHARE = 0.2;
/** Of the time to go, which a pilot will spend on turning to fly a long leg nose first. */
const PATIENCE_SHARE = 0.25;
/** Of the brakes. A ship that needs more than this has no time left to be gentle. */
const URGENT_SHARE = 0.8;
/** Proportional navigation's usual gain: drift is mended this many times in the time left. */
const NAVIGATION_GAIN = 3;

export function courseTo(helm: Helm, ship: Ship, goal: Destination): Course {
  const { velocity: frame = ZERO, acceleration = ZERO, maxSpeed = Infinity, caution = 0 } = goal;
  const approach = approachTo(helm, ship, goal);
  const { line, range, distance, delay } = approach;
  const brakes = brakesAlong(
    helm,
    line,
    pointAlong(acceleration, frame, helm.drag),
    delay + caution,
  );
  const passSpeed = passSpeedFor(helm, approach, goal);
  const allowed = approachSpeed(distance, brakes, passSpeed);
  const speed = Math.min(allowed, maxSpeed, topSpeedAlong(helm, frame, line));

  const velocity = pointAlong(approach.harmlessDrift, line, speed);
  vec3.add(velocity, velocity, frame);
  const slowing = speed < allowed ? 0 : slowingFor(approach, brakes, allowed, passSpeed);
  const isTurningEarly = goal.next && isTimeToFlip(helm, approach, brakes, passSpeed);
  return {
    velocity,
    acceleration: pointAlong(acceleration, line, -slowing),
    frame,
    line,
    toStop: passSpeed > 0 ? Infinity : distance,
    speedResponse: brakes.lag / SPEED_GAIN,
    driftResponse: driftResponseFor(helm, approach, speed),
    driftCost: (helm.thrust * helm.turnDelay * helm.turnDelay) / range,
    heading: headingFor(helm, isTurningEarly ? displacement(goal.position, goal.next) : velocity),
    patience: Math.max(PATIENCE, (PATIENCE_SHARE * distance) / (speed + 1)),
  };
}

/** A ship that is off its line slows enough to get back on it, or it would circle the goal. */
function passSpeedFor(helm: Helm, { line, range, delay }: Approach, goal: Destination): number {
  const recoverable = range / (2 * Math.max(delay, 1e-6));
  return Math.min(goal.passSpeed ?? cornerSpeed(helm, line, goal), recoverable);
}

function cornerSpeed(helm: Helm, line: ReadonlyVec3, { position, next }: Destination): number {
  if (!next) return 0;

  const leg = displacement(position, next);
  const legLine = directionOf(leg, line);
  const straightness = (1 + vec3.dot(legLine, line)) / 2;
  const share = lerp(HAIRPIN_SHARE, STRAIGHT_SHARE, straightness * straightness);
  return share * approachSpeed(vec3.length(leg), brakesAlong(helm, legLine, ZERO, helm.turnDelay));
}

function topSpeedAlong({ limits }: Helm, frame: ReadonlyVec3, line: ReadonlyVec3): number {
  return limits.velocity ? distanceToExit(frame, line, limits.velocity.max[0]) : Infinity;
}

/** The rate at which the allowed speed falls as the goal comes nearer. */
function slowingFor(
  { distance, closing }: Approach,
  brakes: Brakes,
  allowed: number,
  passSpeed: number,
): number {
  if (distance === 0) return 0;

  const planned = closing * speedSlope(allowed, brakes);
  const needed =
    (closing * closing - passSpeed * passSpeed) / (2 * distance) - brakes.drag * closing;
  const isLate = closing > allowed && needed > URGENT_SHARE * brakes.deceleration;
  return isLate ? Math.max(planned, needed) : planned;
}

/** Turning about costs least at top speed, so an agile ship faces the next leg just before it brakes. */
function isTimeToFlip(
  helm: Helm,
  { distance, closing }: Approach,
  brakes: Brakes,
  passSpeed: number,
): boolean {
  const flipTime = turnTime(helm, Math.PI);
  const distanceAfter = Math.max(0, distance - closing * flipTime);
  return flipTime < PATIENCE && approachSpeed(distanceAfter, brakes, passSpeed) < closing;
}

/** Mending drift faster than the nose can follow makes it swing; on a long leg there is no hurry. */
function driftResponseFor(helm: Helm, { range, closing }: Approach, speed: number): number {
  const unhurried = Math.max(
    DRIFT_TURN_SHARE * helm.turnDelay,
    (DRIFT_BURN_SHARE * speed) / helm.thrust,
    SLIDE_RESPONSE,
  );
  return 1 / (1 / unhurried + (NAVIGATION_GAIN * closing) / range);
}
