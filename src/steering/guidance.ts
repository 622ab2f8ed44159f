/** Guidance: the desired velocity for now, from the behaviours arrive and velocity matching. */
import { directionOf, displacement, distanceBetween, dot } from '../math/algebra';
import { lengthOf, limited, opposite, perpendicularPart } from '../math/algebra';
import { pointAlong, scaled, squaredLengthOf, sum } from '../math/algebra';
import { angleBetween } from '../math/rotation';
import { clamp, lerp } from '../math/scalar';
import { ZERO, type ReadonlyVec3 } from '../math/vector';
import { DEFAULT_RADIUS, isFlownThrough, type Destination } from './goal';
import { gravityAhead, meanAlong, safeRadius, type Stretch } from './gravity';
import { HOVER_SHARE, turnTime, type Helm } from './helm';
import { approachSpeed, distanceToExit, speedSlope } from './kinematics';
import type { Brakes, Motion } from './kinematics';
import { strongerSense } from './limits';

/** Seconds of turning that a pilot will spend to fly nose first, though reverse would do as well. */
const TURN_BUDGET = 1.6;
/** In m/s. A ship that is slower than this is as good as at rest, and has no direction of travel. */
export const CREEP_SPEED = 0.5;
/** Seconds in which thrusters correct a small error of speed: firm, without a jolt. */
export const SLIDE_RESPONSE = 0.2;
/** Speed is corrected this many times within the lag of the brakes, which settles without a swing. */
const SPEED_GAIN = 3;

/** The velocity that a ship should have now, and how briskly to take it up. Later steps may amend it. */
export interface Guidance {
  desiredVelocity: ReadonlyVec3;
  /** The rate at which that velocity is about to change. */
  readonly acceleration: ReadonlyVec3;
  /** The goal's velocity. Thrust that brings the ship's nearer to it is braking. */
  readonly goalVelocity: ReadonlyVec3;
  /** Line of sight to the goal. Speed along it is quick to correct; drift across takes a turn. */
  readonly line: ReadonlyVec3;
  /** How far along the line the ship is to stop; Infinity if it is not. */
  readonly toStop: number;
  /** Seconds in which to correct speed and drift. */
  speedResponse: number;
  driftResponse: number;
  /** How much worse it is to make drift than it is good to gain speed. */
  readonly driftCost: number;
  /** Where the thrust axis should rest, and the seconds of turning that this is worth. */
  heading: ReadonlyVec3;
  turnBudget: number;
}

/** A prediction leaves out the thrust axis, which is then taken to have come round. */
export type ShipState = Motion & { readonly axis?: ReadonlyVec3 };

/** Velocity matching: takes up a velocity and holds it. */
export function matchVelocity(
  helm: Helm,
  ship: ShipState,
  velocity: ReadonlyVec3,
  turnBudget = TURN_BUDGET,
): Guidance {
  const line = directionOf(displacement(ship.velocity, velocity), helm.axis);
  const againstDrag = scaled(velocity, helm.drag);
  const response = brakesAlong(helm, line, againstDrag, helm.turnDelay / 2).lag / SPEED_GAIN;
  // In the order of `arrive`'s, the two would share a hidden class, and V8 would convert each of these.
  return {
    driftCost: 1,
    desiredVelocity: velocity,
    acceleration: ZERO,
    goalVelocity: ship.velocity,
    line,
    toStop: Infinity,
    speedResponse: response,
    driftResponse: response,
    heading: headingFor(helm, velocity),
    turnBudget,
  };
}

function headingFor(helm: Helm, travel: ReadonlyVec3): ReadonlyVec3 {
  return lengthOf(travel) > CREEP_SPEED ? directionOf(travel, helm.axis) : helm.axis;
}

/** Seconds in which a ship that climbs out of a well stops a sink. */
const CLIMB_RESPONSE = 10;

/**
 * A ship that is too weak to hover stays up only by its orbit, so it leaves for a higher goal by
 * burning along that orbit. `undefined` for any other ship.
 */
export function spiralOut(helm: Helm, goal: Destination): Guidance | undefined {
  const { thrust, position } = helm;
  const gravity = lengthOf(helm.gravity);
  if (gravity <= thrust) return undefined;

  const well = helm.wells.find(
    (each) => distanceBetween(each.position, position) < safeRadius(each, thrust),
  );
  if (
    !well ||
    distanceBetween(well.position, goal.position) <
      Math.min(Math.sqrt(well.strength / thrust), well.actionRadius)
  )
    return undefined;

  const arm = displacement(well.position, position);
  const up = directionOf(arm, helm.axis);
  const velocity = displacement(well.velocity, helm.velocity);
  const orbit = perpendicularPart(velocity, up);
  const weight = gravity - squaredLengthOf(orbit) / lengthOf(arm);
  const lift = clamp(weight - Math.min(0, dot(velocity, up)) / CLIMB_RESPONSE, 0, thrust);

  const onward = Math.sqrt(thrust * thrust - lift * lift);
  const burn = pointAlong(scaled(up, lift), directionOf(orbit, up), onward);
  const acceleration = sum(burn, helm.gravity);
  return { ...matchVelocity(helm, helm, helm.velocity, 0), acceleration };
}

// Arrive

// The shares below gave the best times over random routes, for ships from agile to barge-like.

/** Of the speed that the next leg allows: for a hairpin, and for flying straight on. */
const HAIRPIN_SHARE = 0.12;
const STRAIGHT_SHARE = 0.9;
/** Drift is corrected in this share of a quarter turn, or of the time to get up to speed if longer. */
const DRIFT_TURN_SHARE = 0.4;
const DRIFT_BURN_SHARE = 0.2;
/** Of the time to go, which a pilot will spend on turning to fly a long leg nose first. */
const TURN_BUDGET_SHARE = 0.25;
/** Of the brakes. A ship that needs more than this has no time left to be gentle. */
const URGENT_SHARE = 0.8;
/** Of the room beyond a goal. The rest is for a ship that makes for its next goal while it pulls up. */
const RUN_OUT_SHARE = 0.5;
/** Proportional navigation's usual gain: drift is corrected this many times in the time left. */
const NAVIGATION_GAIN = 3;

/** Arrive: straight at the goal, as fast as the ship can go and still slow down in time. */
export function arrive(helm: Helm, ship: ShipState, goal: Destination): Guidance {
  const {
    velocity: goalVelocity = ZERO,
    acceleration = ZERO,
    maxSpeed = Infinity,
    brakingMargin = 0,
  } = goal;
  const approach = approachTo(helm, ship, goal);
  const { line, range, distance, delay } = approach;
  const brakes = brakesOver(
    helm,
    { start: ship.position, line, length: distance },
    delay + brakingMargin,
    goal,
  );
  const passSpeed = passSpeedFor(helm, approach, goal);
  const allowed = approachSpeed(distance, brakes, passSpeed);
  const speed = Math.min(allowed, maxSpeed, topSpeedAlong(helm, goalVelocity, line));

  const velocity = sum(pointAlong(approach.harmlessDrift, line, speed), goalVelocity);
  const slowing = speed < allowed ? 0 : slowingFor(approach, brakes, allowed, passSpeed);
  const isTurningEarly = goal.next && isTimeToFlip(helm, approach, brakes, passSpeed);
  return {
    desiredVelocity: velocity,
    acceleration: pointAlong(acceleration, line, -slowing),
    goalVelocity,
    line,
    toStop: passSpeed > 0 ? Infinity : distance,
    speedResponse: brakes.lag / SPEED_GAIN,
    driftResponse: driftResponseFor(helm, approach, speed),
    driftCost: (helm.thrust * helm.turnDelay * helm.turnDelay) / range,
    heading: headingFor(helm, isTurningEarly ? displacement(goal.position, goal.next) : velocity),
    turnBudget: Math.max(TURN_BUDGET, (TURN_BUDGET_SHARE * distance) / (speed + 1)),
  };
}

/** A ship that is off its line slows enough to get back on it, or it would circle the goal. */
function passSpeedFor(helm: Helm, { line, range, delay }: Approach, goal: Destination): number {
  const recoverable = range / (2 * Math.max(delay, 1e-6));
  const wanted = goal.passSpeed ?? cornerSpeed(helm, line, goal);
  return Math.min(wanted, recoverable, pullUpSpeed(helm, line, goal));
}

function pullUpSpeed(helm: Helm, line: ReadonlyVec3, goal: Destination): number {
  if (goal.runOut === undefined) return Infinity;

  const stretch = { start: goal.position, line, length: goal.runOut };
  return approachSpeed(
    RUN_OUT_SHARE * goal.runOut,
    brakesOver(helm, stretch, helm.turnDelay, goal),
  );
}

function cornerSpeed(helm: Helm, line: ReadonlyVec3, { position, next }: Destination): number {
  if (!next) return 0;

  const leg = displacement(position, next);
  const legLine = directionOf(leg, line);
  const straightness = (1 + dot(legLine, line)) / 2;
  const share = lerp(HAIRPIN_SHARE, STRAIGHT_SHARE, straightness * straightness);
  const stretch = { start: position, line: legLine, length: lengthOf(leg) };
  return share * approachSpeed(stretch.length, brakesOver(helm, stretch, helm.turnDelay));
}

function topSpeedAlong(
  { limits, mainAxis }: Helm,
  goalVelocity: ReadonlyVec3,
  line: ReadonlyVec3,
): number {
  return limits.velocity
    ? distanceToExit(goalVelocity, line, strongerSense(limits.velocity, mainAxis))
    : Infinity;
}

/** The rate at which the allowed speed falls as the goal comes nearer. */
function slowingFor(
  { distance, closing }: Approach,
  brakes: BrakesAhead,
  allowed: number,
  passSpeed: number,
): number {
  if (distance === 0) return 0;

  const planned = closing * speedSlope(allowed, brakes) * brakes.headStart;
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
  return flipTime < TURN_BUDGET && approachSpeed(distanceAfter, brakes, passSpeed) < closing;
}

/** Correcting drift faster than the nose can follow makes it swing; on a long leg there is no hurry. */
function driftResponseFor(helm: Helm, { range, closing }: Approach, speed: number): number {
  const unhurried = Math.max(
    DRIFT_TURN_SHARE * helm.turnDelay,
    (DRIFT_BURN_SHARE * speed) / helm.thrust,
    SLIDE_RESPONSE,
  );
  return 1 / (1 / unhurried + (NAVIGATION_GAIN * closing) / range);
}

// How a ship stands to its goal

/** Shares of a goal's radius: how far from the centre a ship stops, ends its braking, or may miss. */
const STOP_SHARE = 0.2;
const PASS_SHARE = 0.85;
const MISS_SHARE = 0.3;
/** Radians. Tilting the nose this far off the line is part of staying on it. */
const NORMAL_TILT = 0.3;
/** Quarter turns of delay for a ship that circles its goal, which has it stop and start afresh. */
const ORBIT_PENALTY = 3;

interface Approach {
  readonly line: ReadonlyVec3;
  /** Never less than the radius, inside which the line swings too fast to steer by. */
  readonly range: number;
  /** Until braking must be over. */
  readonly distance: number;
  /** The closing speed. */
  readonly closing: number;
  /** Seconds of turning that the ship needs before it is on its way to the goal. */
  readonly delay: number;
  /** As much of its drift as still takes it well inside the radius. */
  readonly harmlessDrift: ReadonlyVec3;
}

function approachTo(helm: Helm, ship: ShipState, goal: Destination): Approach {
  const { radius = DEFAULT_RADIUS, velocity = ZERO } = goal;
  const offset = displacement(ship.position, goal.position);
  const line = directionOf(offset, helm.axis);
  const range = Math.max(lengthOf(offset), radius);
  const relative = displacement(velocity, ship.velocity);
  const closing = Math.max(0, dot(relative, line));

  const drift = perpendicularPart(relative, line);
  const tolerance = (closing * MISS_SHARE * radius) / range;
  const excess = Math.max(0, lengthOf(drift) - tolerance);
  const offLine = excess / (excess + closing + CREEP_SPEED);
  // The line-of-sight rate, in radians for each quarter turn. Near 1, the nose would chase it for ever.
  const lineRate = (excess * helm.turnDelay) / range;
  const turns = offLine + ORBIT_PENALTY * lineRate * lineRate;
  const shortfall = radius * (isFlownThrough(goal) ? PASS_SHARE : STOP_SHARE);
  return {
    line,
    range,
    distance: Math.max(0, lengthOf(offset) - shortfall),
    closing,
    delay: turns * helm.turnDelay + (ship.axis ? timeToLineUp(helm, ship.axis, line) : 0),
    harmlessDrift: limited(drift, tolerance),
  };
}

function timeToLineUp(helm: Helm, axis: ReadonlyVec3, line: ReadonlyVec3): number {
  const angle = angleBetween(axis, line);
  return turnTime(helm, Math.max(0, Math.min(angle, Math.PI - angle) - NORMAL_TILT));
}

// Braking

/** Braking is planned with this share of the thrust. The rest corrects errors on the way. */
const PLANNED_SHARE = 0.96;
/** Seconds. Six ticks, so that even the nimblest ship settles rather than chatters. */
const MIN_LAG = 0.1;

/**
 * How well a ship can stop when it travels along `line`, with what thrust is left after gravity and
 * `tracking`, the acceleration that it needs just to stay with its goal.
 */
function brakesAlong(
  helm: Helm,
  line: ReadonlyVec3,
  tracking: ReadonlyVec3,
  delay: number,
): Brakes {
  const { thrust, drag } = helm;
  const steady = limited(displacement(helm.gravity, tracking), HOVER_SHARE * thrust);
  const back = opposite(line);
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

interface BrakesAhead extends Brakes {
  /** How many times harder than their mean they bite at the start. */
  readonly headStart: number;
}

/** The least that brakes are taken to do, as a share of the thrust, or a weak ship would never set off. */
const LEAST_SHARE = 0.005;

/**
 * How well a ship can stop over a stretch that moves with its goal. By the work-energy theorem, that
 * goes by the mean deceleration over the distance, which is less where gravity grows on the way.
 */
function brakesOver(
  helm: Helm,
  stretch: Stretch,
  delay: number,
  { velocity = ZERO, acceleration = ZERO }: Partial<Destination> = {},
): BrakesAhead {
  const { thrust, drag } = helm;
  const { start, line } = stretch;
  const tracking = pointAlong(acceleration, velocity, drag);
  const here = brakesAlong(helm, line, tracking, delay);

  const decelerationAt = (distance: number): number => {
    const seconds = 2 * Math.sqrt(distance / thrust);
    const gravity = gravityAhead(helm, pointAlong(start, line, distance), velocity, seconds);
    const steady = displacement(gravity, tracking);
    const spare = thrust * thrust - squaredLengthOf(perpendicularPart(steady, line));
    return Math.sqrt(Math.max(0, spare)) + dot(steady, line);
  };
  const mean = helm.wells.length > 0 ? meanAlong(helm, stretch, decelerationAt) : Infinity;
  const deceleration = Math.min(
    here.deceleration,
    PLANNED_SHARE * Math.max(mean, LEAST_SHARE * thrust),
  );

  // A ship with one engine falls while it turns about to brake.
  const fall = helm.hasReverse && helm.hasForward ? 0 : Math.max(0, dot(helm.gravity, line));
  const headStart = here.deceleration / deceleration;
  return { deceleration, lag: here.lag * (headStart + fall / deceleration), drag, headStart };
}
