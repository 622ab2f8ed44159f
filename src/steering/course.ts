/** From where a ship wants to be, to the velocity that it should have now. */
import { angleBetween } from '../math/rotation';
import { lerp } from '../math/scalar';
import { clampLength, vec3, ZERO } from '../math/vector';
import type { ReadonlyVec3 } from '../math/vector';
import { brakesAlong } from './brakes';
import { DEFAULT_RADIUS } from './goal';
import type { Goal } from './goal';
import { turnTime } from './helm';
import type { Helm, Motion } from './helm';
import {
  across,
  approachSpeed,
  between,
  directionOf,
  roomAlong,
  speedSlope,
  stepped,
} from './kinematics';

/** Shares of a goal's radius: how far from the centre a ship stops, ends its braking, or may miss. */
const STOP_SHARE = 0.2;
const PASS_SHARE = 0.85;
const MISS_SHARE = 0.3;
/** The shares of the next leg's speed at which to take a hairpin, and to fly straight on. */
const HAIRPIN_SHARE = 0.12;
const STRAIGHT_SHARE = 0.9;
/** Radians. Tilting the nose this far off the line is part of staying on it. */
const NORMAL_TILT = 0.3;
/** Seconds of turning that a pilot will spend to fly nose first, and more as a share of a long leg. */
const PATIENCE = 1.6;
const PATIENCE_SHARE = 0.25;
/** Proportional navigation's usual gain: drift is mended this many times in the time left. */
const NAVIGATION_GAIN = 3;

export interface Course {
  readonly velocity: ReadonlyVec3;
  /** The velocity of the goal. Thrust that brings the ship's nearer to it is braking. */
  readonly frame: ReadonlyVec3;
  /** The rate at which the first velocity is about to change. */
  readonly acceleration: ReadonlyVec3;
  /** Towards the goal. Speed along it is quick to mend; drift across it takes a turn of the nose. */
  readonly line: ReadonlyVec3;
  /** How far along it the ship is to stop; Infinity if it is not. */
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

/** The ship as the goal sees it. */
interface Approach {
  readonly line: ReadonlyVec3;
  /** Never less than the radius, inside which the line swings too fast to steer by. */
  readonly range: number;
  /** Until braking must be over. */
  readonly distance: number;
  readonly closing: number;
  /** Seconds of turning that it needs before it is on its way to the goal. */
  readonly delay: number;
  /** The drift that still takes it well inside the radius. */
  readonly harmlessDrift: ReadonlyVec3;
}

export function courseTo(helm: Helm, ship: Ship, goal: Goal): Course {
  const { velocity: frame = ZERO, acceleration = ZERO, maxSpeed = Infinity, caution = 0 } = goal;
  const approach = approachTo(helm, ship, goal);
  const { line, range, distance, closing, delay } = approach;
  const brakes = brakesAlong(helm, line, stepped(acceleration, frame, helm.drag), delay + caution);

  // A ship that is off its line slows enough to get back on it, or it would circle the goal.
  const passSpeed = Math.min(
    goal.passSpeed ?? cornerSpeed(helm, line, goal),
    range / (2 * delay + 1e-6),
  );
  const allowed = approachSpeed(distance, brakes, passSpeed);
  const speed = Math.min(allowed, maxSpeed, topSpeedAlong(helm, frame, line));
  const planned = distance > 0 && speed === allowed ? closing * speedSlope(allowed, brakes) : 0;
  const needed = (closing * closing - passSpeed * passSpeed) / (2 * distance) - helm.drag * closing;
  const slowing =
    distance > 0 && needed > 0.8 * brakes.deceleration && closing > allowed
      ? Math.max(planned, needed)
      : planned;
  const velocity = stepped(approach.harmlessDrift, line, speed);
  vec3.add(velocity, velocity, frame);

  const flipTime = turnTime(helm, Math.PI);
  const distanceAfterFlip = Math.max(0, distance - closing * flipTime);
  const isLastChance =
    flipTime < PATIENCE && approachSpeed(distanceAfterFlip, brakes, passSpeed) < closing;
  const heading = goal.next && isLastChance ? between(goal.position, goal.next) : velocity;
  return {
    velocity,
    frame,
    acceleration: stepped(acceleration, line, -slowing),
    line,
    toStop: passSpeed > 0 ? Infinity : distance,
    speedResponse: brakes.lag / 3,
    driftResponse: driftResponseFor(helm, approach, speed),
    driftCost: (helm.thrust * helm.turnDelay * helm.turnDelay) / range,
    heading: headingFor(helm, heading),
    patience: Math.max(PATIENCE, (PATIENCE_SHARE * distance) / (speed + 1)),
  };
}

export function courseAt(
  helm: Helm,
  ship: Ship,
  velocity: ReadonlyVec3,
  patience = PATIENCE,
): Course {
  const line = directionOf(between(ship.velocity, velocity), helm.nose);
  const againstDrag = vec3.scale(vec3.create(), velocity, helm.drag);
  const response = brakesAlong(helm, line, againstDrag, helm.turnDelay / 2).lag / 3;
  return {
    velocity,
    frame: ship.velocity,
    acceleration: ZERO,
    line,
    toStop: Infinity,
    speedResponse: response,
    driftResponse: response,
    driftCost: 1,
    heading: headingFor(helm, velocity),
    patience,
  };
}

function approachTo(helm: Helm, ship: Ship, goal: Goal): Approach {
  const { radius = DEFAULT_RADIUS } = goal;
  const isPassing = goal.passSpeed === undefined ? goal.next !== undefined : goal.passSpeed > 0;
  const offset = between(ship.position, goal.position);
  const line = directionOf(offset, helm.nose);
  const range = Math.max(vec3.length(offset), radius);
  const relative = between(goal.velocity ?? ZERO, ship.velocity);
  const closing = Math.max(0, vec3.dot(relative, line));

  const drift = across(relative, line);
  const tolerance = (closing * MISS_SHARE * radius) / range;
  const excess = Math.max(0, vec3.length(drift) - tolerance);
  const astray = excess / (excess + closing + CREEP_SPEED);
  return {
    line,
    range,
    distance: Math.max(0, vec3.length(offset) - radius * (isPassing ? PASS_SHARE : STOP_SHARE)),
    closing,
    delay: astray * helm.turnDelay + (ship.nose ? timeToLineUp(helm, line) : 0),
    harmlessDrift: clampLength(drift, drift, tolerance),
  };
}

/** In m/s. A ship that is slower than this is as good as at rest, and has no direction of travel. */
const CREEP_SPEED = 0.5;

function timeToLineUp(helm: Helm, line: ReadonlyVec3): number {
  const angle = angleBetween(helm.nose, line);
  return turnTime(helm, Math.max(0, Math.min(angle, Math.PI - angle) - NORMAL_TILT));
}

/** Mending drift faster than the nose can follow makes it swing; on a long leg there is no hurry. */
function driftResponseFor(helm: Helm, { range, closing }: Approach, speed: number): number {
  const unhurried = Math.max(0.4 * helm.turnDelay, (0.2 * speed) / helm.thrust, 0.2);
  return 1 / (1 / unhurried + (NAVIGATION_GAIN * closing) / range);
}

function cornerSpeed(helm: Helm, line: ReadonlyVec3, { position, next }: Goal): number {
  if (!next) return 0;

  const leg = between(position, next);
  const legLine = directionOf(leg, line);
  const brakes = brakesAlong(helm, legLine, ZERO, helm.turnDelay);
  const straightness = (1 + vec3.dot(legLine, line)) / 2;
  const share = lerp(HAIRPIN_SHARE, STRAIGHT_SHARE, straightness * straightness);
  return share * approachSpeed(vec3.length(leg), brakes);
}

function topSpeedAlong({ limits }: Helm, frame: ReadonlyVec3, line: ReadonlyVec3): number {
  return limits.velocity ? roomAlong(frame, line, limits.velocity.max[0]) : Infinity;
}

function headingFor(helm: Helm, travel: ReadonlyVec3): ReadonlyVec3 {
  return vec3.length(travel) > CREEP_SPEED ? directionOf(travel, helm.nose) : helm.nose;
}
