/** How a ship handles, from its limits, its mass and its inertia. */
import { timesInertia } from '../components/body';
import { RigidBody } from '../components/rigid-body';
import type { Entity, World } from '../ecs';
import { NOSE, RIGHT, UP, vec3 } from '../math/vector';
import type { ReadonlyVec3 } from '../math/vector';
import { weakerSense } from './limits';
import type { Limits } from './limits';

/** An engine with less than this share of the opposite one's thrust is not worth pointing. */
const USEFUL_SHARE = 0.3;
/** Seconds for a quarter turn, past which side thrusters are the better way to steer. */
const HOPELESS_TURN = 20;
/** Keeps the sums finite for a ship that has no thrust or no torque. */
const TINY = 1e-9;

/** Thrusts are accelerations, in m/s². */
export interface Engines {
  /** Along the nose, whichever of the useful ends is used. */
  readonly thrust: number;
  readonly sideThrust: number;
  readonly hasForward: boolean;
  readonly hasReverse: boolean;
}

export interface Agility {
  /** Of the nose, in whichever direction is hardest. */
  readonly turnAcceleration: number;
  readonly turnRate: number;
}

const INSTANT: Agility = { turnAcceleration: 1 / TINY, turnRate: Infinity };

/** Seconds to swing the nose through an angle, from rest to rest. */
export function turnTime({ turnAcceleration, turnRate }: Agility, angle: number): number {
  const spinUpTime = turnRate / turnAcceleration;
  if (angle < turnRate * spinUpTime) return 2 * Math.sqrt(angle / turnAcceleration);
  return angle / turnRate + spinUpTime;
}

export function handlingOf(
  world: World,
  ship: Entity,
  limits: Limits,
): [Engines, Agility, spinUp: vec3] {
  const { mass, angularDrag } = world.readColumns(RigidBody);
  const about = (direction: ReadonlyVec3, axis: number): number =>
    weakerSense(limits.torque, axis) / vec3.length(timesInertia(world, ship, direction));
  const spinUp = vec3.fromValues(about(NOSE, 0), about(UP, 1), about(RIGHT, 2));
  const engines = enginesOf(limits, mass[ship]);
  const agility = agilityOf(limits, spinUp, angularDrag[ship]);

  // A ship that can hardly turn, but has thrusters all round, is flown as if it needed no turns.
  const canSlide = engines.sideThrust > 0 && engines.hasForward && engines.hasReverse;
  if (!canSlide || turnTime(agility, Math.PI / 2) < HOPELESS_TURN)
    return [engines, agility, spinUp];
  return [{ ...engines, thrust: Math.min(engines.thrust, engines.sideThrust) }, INSTANT, spinUp];
}

function enginesOf({ force }: Limits, mass: number): Engines {
  const forward = force.max[0];
  const reverse = -force.min[0];
  const hasForward = forward >= USEFUL_SHARE * reverse;
  const hasReverse = reverse >= USEFUL_SHARE * forward;
  const thrust = Math.min(hasForward ? forward : Infinity, hasReverse ? reverse : Infinity);
  const sideThrust = Math.min(weakerSense(force, 1), weakerSense(force, 2)) / mass;
  return { thrust: Math.max(thrust / mass, TINY), sideThrust, hasForward, hasReverse };
}

function agilityOf(
  { angularVelocity }: Limits,
  spinUp: ReadonlyVec3,
  angularDrag: number,
): Agility {
  // A ship that lacks yaw or pitch must roll first, which about doubles the time of a turn.
  const [, yaw, pitch] = spinUp;
  const turnAcceleration = Math.max(Math.min(yaw, pitch), Math.max(yaw, pitch) / 4, TINY);
  const allowedRate = angularVelocity
    ? Math.min(weakerSense(angularVelocity, 1), weakerSense(angularVelocity, 2))
    : Infinity;
  const turnRate = Math.max(Math.min(allowedRate, turnAcceleration / angularDrag), TINY);
  return { turnAcceleration, turnRate };
}
