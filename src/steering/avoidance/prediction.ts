/** Where a ship will go in the next few seconds. */
import { directionOf, displacement, distanceBetween, lengthOf, limited } from '../../math/algebra';
import { perpendicularPart, pointAlong, pointBetween, scaled } from '../../math/algebra';
import { angleBetween } from '../../math/rotation';
import { clamp } from '../../math/scalar';
import { type vec3, ZERO, type ReadonlyVec3 } from '../../math/vector';
import { DEFAULT_RADIUS, isFlownThrough, type Destination } from '../goal';
import { arrive, matchVelocity, type Guidance, type ShipState } from '../guidance';
import { turnTime, type Helm } from '../helm';
import type { Motion } from '../kinematics';
import { burnFor, engineBurn, facingFor, axisAtRest } from '../thrust';

/** A prediction closes on a stop in no fewer steps than this, or its coarse steps would overshoot. */
const STEPS_TO_STOP = 1.5;

/** The guidance that a ship would follow, `time` seconds from now, for a step of some seconds. */
export type Plan = (ship: ShipState, time: number, step: number) => Guidance;

/** A dodge uses whichever end of the ship is quicker. */
export function dodgeAt(helm: Helm, velocity: ReadonlyVec3): Plan {
  return (ship) => matchVelocity(helm, ship, velocity, 0);
}

export function planTo(helm: Helm, goal: Destination): Plan {
  return isFlownThrough(goal) ? planThrough(helm, goal) : planToStop(helm, goal);
}

function planToStop(helm: Helm, goal: Destination): Plan {
  return (ship, time, step) => {
    const middle = seenFrom(goal, ship, time, step / 2);
    const safeSpeed = distanceBetween(middle.position, goal.position) / (STEPS_TO_STOP * step);
    return arrive(helm, middle, {
      ...goal,
      maxSpeed: Math.min(goal.maxSpeed ?? Infinity, safeSpeed),
    });
  };
}

/** Once past the goal, the ship makes for the next, or else flies straight on. */
function planThrough(helm: Helm, goal: Destination): Plan {
  const { position, velocity = ZERO, radius = DEFAULT_RADIUS, next } = goal;
  const onward = next && planToStop(helm, { position: next, velocity, radius });
  let passedAt = Infinity;
  return (ship, time, step) => {
    if (time > passedAt)
      return onward ? onward(ship, time, step) : matchVelocity(helm, ship, ship.velocity);

    const start = seenFrom(goal, ship, time, 0);
    const range = radius + distanceBetween(velocity, ship.velocity) * step;
    if (distanceBetween(start.position, position) > range) {
      return arrive(helm, seenFrom(goal, ship, time, step / 2), goal);
    }
    passedAt = time;
    return arrive(helm, start, goal);
  };
}

/**
 * The ship some seconds `ahead`, moved back by as far as the goal will have moved on. Steering from
 * the middle of a step keeps a long step from braking late.
 */
function seenFrom(
  { velocity = ZERO }: Destination,
  ship: ShipState,
  time: number,
  ahead: number,
): ShipState {
  const start = pointAlong(ship.position, velocity, -time);
  const position = pointAlong(start, displacement(velocity, ship.velocity), ahead);
  return { position, velocity: ship.velocity, axis: ship.axis };
}

// The path, found by flying the ship's own laws in coarse steps

/** Each step costs as much as a tick of flying, so there are few. */
const STEPS = 7;

/** A straight piece of the predicted path. It begins `start` seconds from now. */
export interface Segment extends Motion {
  readonly start: number;
  readonly seconds: number;
  /** How far its end is from where the ship is to stop. */
  readonly toStop: number;
}

/** The steps start short, since the near future matters most. */
export function predictPath(helm: Helm, plan: Plan, horizon: number): Segment[] {
  const path: Segment[] = [];
  let ship: ShipState = helm;
  let turn: Turn | undefined;
  for (let index = 1, start = 0; index <= STEPS; index++) {
    const end = horizon * (index / STEPS) * Math.sqrt(index / STEPS);
    const seconds = end - start;
    const guidance = plan(ship, start, seconds);
    let burn = burnFor(helm, ship.velocity, guidance, seconds);
    turn ??= turnFor(helm, burn, guidance);
    const middle = start + seconds / 2;
    if (middle < turn.seconds) {
      const axis = axisDuring(helm, turn, middle);
      burn = burnGiven(
        helm,
        { position: ship.position, velocity: ship.velocity, axis },
        burn,
        guidance,
      );
    }

    const velocity = velocityAfter(helm, ship.velocity, burn, seconds);
    const mean = pointBetween(ship.velocity, velocity, 0.5);
    const toStop = Math.max(
      0,
      guidance.toStop - (distanceBetween(mean, guidance.goalVelocity) * seconds) / 2,
    );
    path.push({ position: ship.position, velocity: mean, start, seconds, toStop });
    ship = { position: pointAlong(ship.position, mean, seconds), velocity };
    start = end;
  }
  return path;
}

export function velocityAfter(
  helm: Helm,
  velocity: ReadonlyVec3,
  burn: ReadonlyVec3,
  seconds: number,
): vec3 {
  const after = pointAlong(velocity, displacement(helm.hover, burn), seconds);
  return scaled(after, 1 / (1 + helm.drag * seconds));
}

/** The turn that comes before the first burn. */
interface Turn {
  readonly facing: ReadonlyVec3;
  readonly seconds: number;
}

function turnFor(helm: Helm, burn: ReadonlyVec3, guidance: Guidance): Turn {
  const facing = facingFor(helm, burn, guidance);
  const toRest = lengthOf(helm.axisRate) / helm.turnAcceleration;
  return { facing, seconds: toRest + turnTime(helm, angleBetween(axisAtRest(helm), facing)) };
}

/** A turn starts and ends slowly. */
function axisDuring(helm: Helm, turn: Turn, time: number): ReadonlyVec3 {
  const share = time / turn.seconds;
  const axis = pointBetween(helm.axis, turn.facing, share * share * (3 - 2 * share));
  return directionOf(axis, turn.facing);
}

/** What the thrusters give of a burn, with the thrust axis somewhere else. */
function burnGiven(
  helm: Helm,
  ship: Required<ShipState>,
  burn: ReadonlyVec3,
  guidance: Guidance,
): vec3 {
  const sideways = perpendicularPart(burn, ship.axis);
  const least = helm.hasReverse ? -helm.thrust : 0;
  const most = helm.hasForward ? helm.thrust : 0;
  const along = clamp(engineBurn(helm, ship, burn, guidance), least, most);
  return pointAlong(limited(sideways, helm.sideThrust), ship.axis, along);
}
