/** From where a ship wants to be, to the velocity that it should have now, to the burn for that. */
import type { Entity } from '../ecs';
import { angleBetween } from '../math/rotation';
import { clamp } from '../math/scalar';
import { clampLength, vec3, ZERO } from '../math/vector';
import type { ReadonlyVec3 } from '../math/vector';
import type { Attitude } from './attitude';
import { turnTime } from './helm';
import type { Helm, Motion } from './helm';
import {
  across,
  approachSpeed,
  between,
  directionOf,
  DRAG_SHARE,
  roomAlong,
  stepped,
} from './kinematics';
import type { Brakes } from './kinematics';

export const DEFAULT_RADIUS = 10;
const MIN_LAG = 0.25;

export interface Manner extends Partial<Attitude> {
  /** Where the nose rests when the thrust leaves it free, if not along the path. A unit vector. */
  readonly heading?: ReadonlyVec3;
  /** A body that is no obstacle. */
  readonly ignore?: Entity;
}

export interface Goal extends Manner {
  readonly position: ReadonlyVec3;
  readonly velocity?: ReadonlyVec3;
  readonly acceleration?: ReadonlyVec3;
  /** How near is near enough. */
  readonly radius?: number;
  /** The point after it: the ship flies through at a speed that suits the corner. */
  readonly next?: ReadonlyVec3;
  /** Or the speed to pass it at; Infinity rams it. With neither, the ship stops and holds station. */
  readonly passSpeed?: number;
  /** Relative to the goal. */
  readonly maxSpeed?: number;
}

/** The velocity to have now. */
export interface Course {
  readonly velocity: ReadonlyVec3;
  /** The rate at which that velocity is about to change. */
  readonly acceleration: ReadonlyVec3;
  /** A unit vector. Speed along it is the main engines' business, and quick to mend. */
  readonly line: ReadonlyVec3;
  /** Seconds in which to mend the speed along the line, and drift across it. */
  readonly speedResponse: number;
  readonly driftResponse: number;
}

export function courseTo(helm: Helm, ship: Motion, goal: Goal): Course {
  const { velocity: frame = ZERO, radius = DEFAULT_RADIUS } = goal;
  const offset = between(ship.position, goal.position);
  const line = directionOf(offset, helm.nose);
  const range = vec3.length(offset);
  const relative = between(frame, ship.velocity);
  const closing = vec3.dot(relative, line);

  const brakes0 = brakesAlong(helm, line, frame);
  const excess = Math.max(
    0,
    vec3.length(across(relative, line)) -
      (Math.max(0, closing) * 0.3 * radius) / Math.max(range, radius),
  );
  const q = turnTime(helm, Math.PI / 2);
  const miss = excess / Math.max(excess + Math.abs(closing), 1e-9);
  const off = angleBetween(helm.nose, line);
  const brakes = {
    ...brakes0,
    lag:
      brakes0.lag +
      1 * q * miss +
      1 * turnTime(helm, Math.max(0, Math.min(off, Math.PI - off) - 0.3)),
  };
  const passSpeed = goal.passSpeed ?? cornerSpeed(helm, line, goal);
  const distance = Math.max(0, range - radius * (passSpeed > 0 ? 0.85 : 0.2));
  const allowed = approachSpeed(distance, brakes, Math.min(passSpeed, 1e6));
  const top = Math.min(goal.maxSpeed ?? Infinity, topSpeedAlong(helm, frame, line));
  const speed = Math.min(allowed, top);

  const slope =
    brakes.deceleration / (allowed + brakes.deceleration * brakes.lag) + DRAG_SHARE * brakes.drag;
  const slowing = distance > 0 && allowed < top ? slope * Math.max(0, closing) : 0;

  // Drift that still brings the ship well inside the radius can stay.
  const drift = across(relative, line);
  const harmless =
    passSpeed > 0 ? (Math.max(0, closing) * 0.3 * radius) / Math.max(range, radius) : 0;
  const velocity = stepped(frame, line, speed);
  vec3.add(velocity, velocity, clampLength(drift, drift, harmless));
  const quarter = turnTime(helm, Math.PI / 2);
  const slow = Math.max(MIN_LAG, quarter * 0.4);
  return {
    velocity,
    acceleration: stepped(goal.acceleration ?? ZERO, line, -slowing),
    line,
    speedResponse: brakes.lag / 3,
    driftResponse: 1 / (1 / slow + (2 * Math.max(0, closing)) / Math.max(range, radius)),
  };
}

export function courseAt(helm: Helm, ship: Motion, velocity: ReadonlyVec3): Course {
  const line = directionOf(between(ship.velocity, velocity), helm.nose);
  const response = brakesAlong(helm, line, velocity).lag / 3;
  return { velocity, acceleration: ZERO, line, speedResponse: response, driftResponse: response };
}

/** The thrust, as an acceleration, that brings a velocity onto a course. */
export function accelerationFor(
  helm: Helm,
  velocity: ReadonlyVec3,
  course: Course,
  step = 0,
): vec3 {
  const { line, speedResponse, driftResponse } = course;
  const error = between(velocity, course.velocity);
  const steady = stepped(course.acceleration, velocity, helm.drag);
  const along = vec3.dot(steady, line) + vec3.dot(error, line) / Math.max(speedResponse, step);

  const drift = across(error, line);
  const wanted = stepped(across(steady, line), drift, 1 / Math.max(driftResponse, step));
  if (helm.sideThrust > 0) {
    const quick = vec3.scale(
      drift,
      drift,
      Math.max(0, 1 / Math.max(MIN_LAG, step) - 1 / Math.max(driftResponse, step)),
    );
    vec3.add(wanted, wanted, clampLength(quick, quick, helm.sideThrust));
  }
  const most = helm.thrust + vec3.length(helm.hover);
  vec3.scaleAndAdd(wanted, wanted, line, clamp(along, -most, most));

  // Staying aloft comes first.
  const room = roomAlong(helm.hover, directionOf(wanted, line), helm.thrust);
  return vec3.add(wanted, clampLength(wanted, wanted, room), helm.hover);
}

function brakesAlong(helm: Helm, line: ReadonlyVec3, frame: ReadonlyVec3): Brakes {
  const { thrust, drag } = helm;
  const steady = stepped(helm.hover, frame, drag);
  clampLength(steady, steady, 0.97 * thrust);
  const back = vec3.negate(vec3.create(), line);
  const deceleration = roomAlong(steady, back, thrust);

  const speedingUp = stepped(steady, line, roomAlong(steady, line, thrust));
  const swing = angleBetween(speedingUp, stepped(steady, back, deceleration));
  const turn = helm.hasForward && helm.hasReverse ? Math.min(swing, Math.PI - swing) : swing;
  return { deceleration: 0.96 * deceleration, lag: 0.1 + turnTime(helm, turn), drag };
}

function cornerSpeed(helm: Helm, line: ReadonlyVec3, { position, next }: Goal): number {
  if (!next) return 0;
  const leg = between(position, next);
  const straightness = (1 + vec3.dot(directionOf(leg, line), line)) / 2;
  const brakes = {
    deceleration: helm.thrust,
    lag: turnTime(helm, Math.PI / 2) * 1,
    drag: helm.drag,
  };
  let k = 1;
  for (let i = 0; i < 2; i++) k *= straightness;
  const c0 = 0.1;
  return approachSpeed(vec3.length(leg), brakes) * (c0 + (0.9 - c0) * k);
}

function topSpeedAlong({ limits }: Helm, frame: ReadonlyVec3, line: ReadonlyVec3): number {
  return limits.velocity ? roomAlong(frame, line, limits.velocity.max[0]) : Infinity;
}
