/** Where a ship will go in the next few seconds, and what it will hit there. */
import { angularVelocityOf, positionOf, radiusOf, velocityOf } from '../../components/body';
import type { Entity, World } from '../../ecs';
import { angleBetween, fromRotationVector, rotate } from '../../math/rotation';
import { clamp } from '../../math/scalar';
import { clampLength, quat, vec3, ZERO, type ReadonlyVec3 } from '../../math/vector';
import { bodiesAlong, sphereCast } from '../../physics/queries';
import { DEFAULT_RADIUS, isFlownThrough, type Destination } from '../goal';
import { arrive, matchVelocity, type Guidance, type ShipState } from '../guidance';
import { turnTime, type Helm } from '../helm';
import { directionOf, displacement, perpendicularPart, pointAlong } from '../kinematics';
import type { Motion } from '../kinematics';
import { burnFor, engineBurn, facingFor, axisAtRest } from '../thrust';
import type { Surroundings } from './surroundings';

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
    const safeSpeed = vec3.distance(middle.position, goal.position) / (STEPS_TO_STOP * step);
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
    const range = radius + vec3.distance(velocity, ship.velocity) * step;
    if (vec3.distance(start.position, position) > range) {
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
  const position = pointAlong(ship.position, velocity, -time);
  vec3.scaleAndAdd(position, position, displacement(velocity, ship.velocity), ahead);
  return { position, velocity: ship.velocity, axis: ship.axis };
}

// The path, found by flying the ship's own laws in coarse steps

/** Each step costs a search among the bodies, so there are few. */
const STEPS = 7;

/** A straight piece of the predicted path. It begins `start` seconds from now. */
export interface Segment extends Motion {
  readonly start: number;
  readonly seconds: number;
  /** How far its end is from where the ship is to stop. */
  readonly toStop: number;
}

/** The steps start short, since the near future matters most. */
export function* predictPath(helm: Helm, plan: Plan, horizon: number): Generator<Segment> {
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
    const mean = vec3.lerp(vec3.create(), ship.velocity, velocity, 0.5);
    const toStop = Math.max(
      0,
      guidance.toStop - (vec3.distance(mean, guidance.goalVelocity) * seconds) / 2,
    );
    yield { position: ship.position, velocity: mean, start, seconds, toStop };
    ship = { position: pointAlong(ship.position, mean, seconds), velocity };
    start = end;
  }
}

export function velocityAfter(
  helm: Helm,
  velocity: ReadonlyVec3,
  burn: ReadonlyVec3,
  seconds: number,
): vec3 {
  const after = pointAlong(velocity, displacement(helm.hover, burn), seconds);
  return vec3.scale(after, after, 1 / (1 + helm.drag * seconds));
}

/** The turn that comes before the first burn. */
interface Turn {
  readonly facing: ReadonlyVec3;
  readonly seconds: number;
}

function turnFor(helm: Helm, burn: ReadonlyVec3, guidance: Guidance): Turn {
  const facing = facingFor(helm, burn, guidance);
  const toRest = vec3.length(helm.axisRate) / helm.turnAcceleration;
  return { facing, seconds: toRest + turnTime(helm, angleBetween(axisAtRest(helm), facing)) };
}

/** A turn starts and ends slowly. */
function axisDuring(helm: Helm, turn: Turn, time: number): ReadonlyVec3 {
  const share = time / turn.seconds;
  const axis = vec3.lerp(vec3.create(), helm.axis, turn.facing, share * share * (3 - 2 * share));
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
  const [least, most] = [helm.hasReverse ? -helm.thrust : 0, helm.hasForward ? helm.thrust : 0];
  const along = clamp(engineBurn(helm, ship, burn, guidance), least, most);
  return pointAlong(clampLength(sideways, sideways, helm.sideThrust), ship.axis, along);
}

// Hits on bodies that keep their velocity and their spin

/** A spinning body sees a straight path as a curve, which is cast in pieces of this many radians. */
const PIECE_ANGLE = 0.15;
const MAX_PIECES = 4;

export interface Impact {
  /** Seconds from now. */
  readonly time: number;
  /** Into the surface. */
  readonly closing: number;
  /** Of the body. */
  readonly velocity: ReadonlyVec3;
}

export function firstImpact(
  { helm, obstacles }: Surroundings,
  segment: Segment,
  radius: number,
): Impact | undefined {
  const { position, velocity, start, seconds } = segment;
  let first: Impact | undefined;
  for (const body of bodiesAlong(
    helm.world,
    { position, velocity, start, seconds, radius },
    obstacles,
  )) {
    const impact = impactWith(helm.world, body, segment, radius);
    if (impact && impact.time < (first?.time ?? Infinity)) first = impact;
  }
  return first;
}

function impactWith(
  world: World,
  body: Entity,
  segment: Segment,
  radius: number,
): Impact | undefined {
  const center = positionOf(world, body);
  const velocity = velocityOf(world, body);
  const spin = angularVelocityOf(world, body);
  const offset = displacement(pointAlong(center, velocity, segment.start), segment.position);
  const relative = displacement(velocity, segment.velocity);

  // Queries see a body as it stands now, so the ship is moved and turned back in its place.
  const seenAt = (time: number): vec3 => {
    const turn = vec3.scale(vec3.create(), spin, -(segment.start + time));
    const point = pointAlong(offset, relative, time);
    return vec3.add(point, rotate(point, point, fromRotationVector(quat.create(), turn)), center);
  };

  const [from, to] = timeInRange(offset, relative, radiusOf(world, body) + radius, segment.seconds);
  const pieces = clamp(Math.ceil((vec3.length(spin) * (to - from)) / PIECE_ANGLE), 1, MAX_PIECES);
  const seconds = (to - from) / pieces;
  for (let piece = 0; piece < pieces; piece++) {
    const start = from + piece * seconds;
    const origin = seenAt(start);
    const direction = displacement(origin, seenAt(start + seconds));
    const maxDistance = vec3.length(direction);
    const hit =
      maxDistance > 0 &&
      sphereCast(
        world,
        { origin, direction, maxDistance, radius },
        { filter: (other) => other === body },
      );
    if (!hit) continue;

    const time = segment.start + start + (seconds * hit.distance) / maxDistance;
    return { time, closing: Math.max(0, -vec3.dot(direction, hit.normal) / seconds), velocity };
  }
  return undefined;
}

/** The times round its closest approach outside which a moving point is not within `range` of zero. */
function timeInRange(
  offset: ReadonlyVec3,
  velocity: ReadonlyVec3,
  range: number,
  seconds: number,
): [number, number] {
  const speed = vec3.length(velocity);
  if (speed === 0) return [0, seconds];

  const toClosestApproach = -vec3.dot(offset, velocity) / speed;
  return [
    clamp((toClosestApproach - range) / speed, 0, seconds),
    clamp((toClosestApproach + range) / speed, 0, seconds),
  ];
}
