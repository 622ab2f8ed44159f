/** A ship as its pilot sees it during one tick: where it is, and how it handles. */
import {
  angularVelocityOf,
  positionOf,
  radiusOf,
  rotationOf,
  timesInertia,
  velocityOf,
} from '../components/body';
import { RigidBody } from '../components/rigid-body';
import type { Entity, World } from '../ecs';
import { rotate } from '../math/rotation';
import { clampLength, NOSE, RIGHT, UP, vec3 } from '../math/vector';
import type { ReadonlyQuat, ReadonlyVec3 } from '../math/vector';
import { gravityAt } from '../physics/gravity';
import { weakerSense } from './limits';
import type { Limits } from './limits';

/** An engine with less than this share of the opposite one's thrust is not worth pointing. */
const USEFUL_SHARE = 0.3;
/** The most of its thrust that a pilot spends on not falling, so that it can still steer. */
export const HOVER_SHARE = 0.97;
/** Seconds for a quarter turn, past which side thrusters are the better way to steer. */
const HOPELESS_TURN = 20;
/** Keeps the sums finite for a ship that has no thrust or no torque. */
const TINY = 1e-9;

export interface Motion {
  readonly position: ReadonlyVec3;
  readonly velocity: ReadonlyVec3;
}

/** Thrusts are accelerations, in m/s². */
interface Engines {
  /** Along the nose, whichever of the useful ends is used. */
  readonly thrust: number;
  readonly sideThrust: number;
  readonly hasForward: boolean;
  readonly hasReverse: boolean;
}

interface Agility {
  /** About each of the body's axes, in rad/s². */
  readonly spinUp: ReadonlyVec3;
  /** Of the nose, in whichever direction is hardest. */
  readonly turnAcceleration: number;
  readonly turnRate: number;
}

export interface Helm extends Motion, Engines, Agility {
  readonly world: World;
  readonly entity: Entity;
  readonly limits: Limits;
  readonly rotation: ReadonlyQuat;
  readonly nose: ReadonlyVec3;
  /** The rate at which `nose` changes. */
  readonly swing: ReadonlyVec3;
  readonly radius: number;
  readonly mass: number;
  readonly drag: number;
  readonly angularDrag: number;
  /** The thrust that cancels gravity. */
  readonly hover: ReadonlyVec3;
  /** Seconds for a quarter turn, which is the usual wait before thrust can go another way. */
  readonly turnDelay: number;
}

export function takeHelm(world: World, entity: Entity, limits: Limits): Helm {
  const { mass, drag, angularDrag } = world.get(entity, RigidBody);
  const position = positionOf(world, entity);
  const rotation = rotationOf(world, entity);
  const nose = rotate(vec3.create(), NOSE, rotation);
  const engines = enginesOf(limits, mass);
  const agility = agilityOf(world, entity, limits, angularDrag);
  const {
    thrust,
    sideThrust,
    hasForward,
    hasReverse,
    spinUp,
    turnAcceleration,
    turnRate,
    turnDelay,
  } = handlingOf(engines, agility);
  const hover = vec3.negate(vec3.create(), gravityAt(world, position, entity));
  return {
    world,
    entity,
    limits,
    position,
    rotation,
    velocity: velocityOf(world, entity),
    nose,
    swing: vec3.cross(vec3.create(), angularVelocityOf(world, entity), nose),
    radius: radiusOf(world, entity),
    mass,
    drag,
    angularDrag,
    hover: clampLength(hover, hover, HOVER_SHARE * thrust),
    thrust,
    sideThrust,
    hasForward,
    hasReverse,
    spinUp,
    turnAcceleration,
    turnRate,
    turnDelay,
  };
}

/** Seconds to swing the nose through an angle, from rest to rest. */
export function turnTime({ turnAcceleration, turnRate }: Agility, angle: number): number {
  const spinUpTime = turnRate / turnAcceleration;
  if (angle < turnRate * spinUpTime) return 2 * Math.sqrt(angle / turnAcceleration);
  return angle / turnRate + spinUpTime;
}

/** A ship that can hardly turn, but has thrusters all round, is flown as if it needed no turns. */
function handlingOf(engines: Engines, agility: Agility): Engines & Agility & { turnDelay: number } {
  const turnDelay = turnTime(agility, Math.PI / 2);
  const canSlide = engines.sideThrust > 0 && engines.hasForward && engines.hasReverse;
  if (turnDelay < HOPELESS_TURN || !canSlide) return { ...engines, ...agility, turnDelay };

  const thrust = Math.min(engines.thrust, engines.sideThrust);
  return {
    ...engines,
    ...agility,
    thrust,
    turnAcceleration: 1 / TINY,
    turnRate: Infinity,
    turnDelay: 0,
  };
}

function enginesOf({ force }: Limits, mass: number): Engines {
  const [forward, reverse] = [force.max[0], -force.min[0]];
  const hasForward = forward >= USEFUL_SHARE * reverse;
  const hasReverse = reverse >= USEFUL_SHARE * forward;
  const thrust = Math.min(hasForward ? forward : Infinity, hasReverse ? reverse : Infinity);
  const sideThrust = Math.min(weakerSense(force, 1), weakerSense(force, 2)) / mass;
  return { thrust: Math.max(thrust / mass, TINY), sideThrust, hasForward, hasReverse };
}

function agilityOf(world: World, entity: Entity, limits: Limits, angularDrag: number): Agility {
  const spinUp = [NOSE, UP, RIGHT].map(
    (direction, axis) =>
      weakerSense(limits.torque, axis) / vec3.length(timesInertia(world, entity, direction)),
  ) as vec3;
  const rate = (axis: number): number =>
    limits.angularVelocity ? weakerSense(limits.angularVelocity, axis) : Infinity;

  // A ship that lacks yaw or pitch must roll first, which about doubles the time of a turn.
  const [, yaw, pitch] = spinUp;
  const turnAcceleration = Math.max(Math.min(yaw, pitch), Math.max(yaw, pitch) / 4, TINY);
  const turnRate = Math.min(rate(1), rate(2), turnAcceleration / angularDrag);
  return { spinUp, turnAcceleration, turnRate: Math.max(turnRate, TINY) };
}
