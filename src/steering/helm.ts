/** A ship as its pilot sees it during one tick: where it is, and how it handles. */
import { applyInertia, inertiaOf, radiusOf, type InertiaTensor } from '../components/body';
import { RigidBody } from '../components/rigid-body';
import { Transform } from '../components/transform';
import { TICK_SECONDS, type Entity, type EntityOrRef, type World } from '../ecs';
import { cross, lengthOf, limited, opposite } from '../math/algebra';
import { rotated, rotationIn, unrotated, vectorIn } from '../math/algebra';
import { NOSE, RIGHT, UP, type vec3 } from '../math/vector';
import type { ReadonlyQuat, ReadonlyVec3 } from '../math/vector';
import { gravityAt } from '../physics/gravity';
import { carriedMassOf } from '../physics/joints/craft';
import { wellsFor, type Well } from './gravity';
import type { Motion } from './kinematics';
import { strongerSense, weakerSense, type AxisRange, type Limits } from './limits';

const BODY_AXES = [NOSE, UP, RIGHT];

/** The most of its thrust that a pilot spends on not falling, so that it can still steer. */
export const HOVER_SHARE = 0.97;

/** A ship during one tick, from `takeHelm`: where it is, and how it handles. In world axes. */
export interface Helm extends Motion, Engines, Agility {
  readonly world: World;
  readonly entity: Entity;
  readonly limits: Limits;
  /** Seconds until its pilot steers again. */
  readonly step: number;
  readonly rotation: ReadonlyQuat;
  readonly angularVelocity: ReadonlyVec3;
  /** The unit vector that the ship faces along. */
  readonly nose: ReadonlyVec3;
  /** The thrust axis, a unit vector: the nose, unless the ship flies by its side thrusters. */
  readonly axis: ReadonlyVec3;
  /** The rate at which `axis` changes. */
  readonly axisRate: ReadonlyVec3;
  /** The bounding radius. */
  readonly radius: number;
  /** With that of what its joints hold. */
  readonly mass: number;
  /** @internal */
  readonly inertia: InertiaTensor;
  readonly drag: number;
  readonly angularDrag: number;
  /** The pull of gravity on it, in m/s². */
  readonly gravity: ReadonlyVec3;
  /** @internal */
  readonly wells: readonly Well[];
  /** The acceleration that cancels gravity, as far as the thrust allows. */
  readonly hover: ReadonlyVec3;
  /** Angular acceleration about each of the body's axes, in rad/s². */
  readonly spinUp: ReadonlyVec3;
  /** Seconds for a quarter turn, which is the usual wait before thrust can go another way. */
  readonly turnDelay: number;
}

/** Reads a ship for the steering functions. Take it afresh in each tick. */
export function takeHelm(world: World, ship: EntityOrRef, limits: Limits): Helm {
  const entity = world.idOf(ship);
  if (!world.has(entity, RigidBody))
    throw new Error(`${world.nameOf(entity) ?? 'the entity'} has no RigidBody`);

  const pose = world.readColumns(Transform);
  const body = world.readColumns(RigidBody);
  const position = vectorIn(pose.position, entity);
  const rotation = rotationIn(pose.rotation, entity);
  const angularVelocity = vectorIn(body.angularVelocity, entity);
  const angularDrag = body.angularDrag[entity];
  const mass = carriedMassOf(world, entity);
  const inertia = inertiaOf(world, entity);
  const spinUp = spinUpOf(limits, inertia, angularDrag);
  const { engines, agility } = handlingOf(limits, mass, spinUp, angularDrag);
  const axis = rotated(BODY_AXES[engines.mainAxis], rotation);
  const gravity = gravityAt(world, position, entity);
  // Spreading the parts in would be shorter, but takes a tenth of a pilot's time.
  return {
    world,
    entity,
    limits,
    step: (limits.heldTicks ?? 1) * TICK_SECONDS,
    position,
    velocity: vectorIn(body.velocity, entity),
    rotation,
    angularVelocity,
    nose: rotated(NOSE, rotation),
    axis,
    axisRate: cross(angularVelocity, axis),
    radius: radiusOf(world, entity),
    mass,
    inertia,
    drag: body.drag[entity],
    angularDrag,
    gravity,
    wells: wellsFor(world, entity),
    hover: limited(opposite(gravity), HOVER_SHARE * engines.thrust),
    mainAxis: engines.mainAxis,
    thrust: engines.thrust,
    sideThrust: engines.sideThrust,
    hasForward: engines.hasForward,
    hasReverse: engines.hasReverse,
    spinUp,
    turnAcceleration: agility.turnAcceleration,
    turnRate: agility.turnRate,
    turnDelay: turnTime(agility, Math.PI / 2),
  };
}

/** True for a pilot that has to share its time with many others, and so cuts some corners. */
export function isInCrowd({ step }: Helm): boolean {
  return step > TICK_SECONDS;
}

export function inBodyAxes(helm: Helm, direction: ReadonlyVec3): vec3 {
  return unrotated(direction, helm.rotation);
}

/** A vector of the body's axes, with its parts rotated so that the one at `first` leads. */
export function startingAt(local: ReadonlyVec3, first: number): vec3 {
  return [local[first % 3], local[(first + 1) % 3], local[(first + 2) % 3]];
}

// How a ship handles, from its limits, its mass and its inertia

/** An engine with less than this share of another one's thrust is not worth pointing. */
const USEFUL_SHARE = 0.3;
/** Seconds for a quarter turn, past which side thrusters are the better way to steer. */
const MAX_TURN_TIME = 20;
/** Keeps the sums finite for a ship that has no thrust or no torque. */
const TINY = 1e-9;

/** Thrusts are accelerations, in m/s². */
export interface Engines {
  /** Which of the body's axes is the thrust axis: 0 for the nose, 1 for up, 2 for right. */
  readonly mainAxis: number;
  /** Along that axis, whichever of the useful ends is used. */
  readonly thrust: number;
  /** Across it. */
  readonly sideThrust: number;
  /** Whether each main engine is strong enough to be worth using. */
  readonly hasForward: boolean;
  readonly hasReverse: boolean;
}

export interface Agility {
  /** Of the thrust axis, in rad/s², in whichever direction is hardest. */
  readonly turnAcceleration: number;
  /** The fastest that it can turn, in rad/s. */
  readonly turnRate: number;
}

const INSTANT: Agility = { turnAcceleration: 1 / TINY, turnRate: Infinity };

/** Seconds to swing the thrust axis through an angle, from rest to rest. */
export function turnTime({ turnAcceleration, turnRate }: Agility, angle: number): number {
  const spinUpTime = turnRate / turnAcceleration;
  if (angle < turnRate * spinUpTime) return 2 * Math.sqrt(angle / turnAcceleration);
  return angle / turnRate + spinUpTime;
}

/** Whether there is torque to swing one of the body's axes. */
export function canTurnAxis(spinUp: ReadonlyVec3, axis: number): boolean {
  return spinUp[(axis + 1) % 3] > 0 || spinUp[(axis + 2) % 3] > 0;
}

function spinUpOf({ torque }: Limits, inertia: InertiaTensor, angularDrag: number): vec3 {
  // Torque in one sense is a last resort, and of use only where drag can stop the spin.
  const twoWay = [weakerSense(torque, 0), weakerSense(torque, 1), weakerSense(torque, 2)];
  const usesOneWay = angularDrag > 0 && twoWay.filter((each) => each > 0).length < 2;
  const about = (axis: number): number =>
    (twoWay[axis] || (usesOneWay ? strongerSense(torque, axis) : 0)) /
    lengthOf(applyInertia(inertia, BODY_AXES[axis]));
  return [about(0), about(1), about(2)];
}

function handlingOf(
  limits: Limits,
  mass: number,
  spinUp: ReadonlyVec3,
  angularDrag: number,
): { engines: Engines; agility: Agility } {
  const mainAxis = mainAxisOf(limits, spinUp);
  const engines = enginesOf(limits, mass, mainAxis);
  const agility = agilityOf(limits, spinUp, angularDrag, mainAxis);

  // A ship that can hardly turn, but has thrusters all round, is flown as if it needed no turns.
  const hasEngine = strongerSense(limits.force, mainAxis) > 0;
  const canSlide = hasEngine && engines.sideThrust > 0 && engines.hasForward && engines.hasReverse;
  if (canSlide && turnTime(agility, Math.PI / 2) >= MAX_TURN_TIME) {
    const thrust = Math.min(engines.thrust, engines.sideThrust);
    return { engines: { ...engines, thrust }, agility: INSTANT };
  }
  if (hasEngine && canTurnAxis(spinUp, mainAxis)) return { engines, agility };

  // So is one that can turn none of its thrusters, with those that it has.
  const forces = [...limits.force.min, ...limits.force.max]
    .map(Math.abs)
    .filter((force) => force > 0);
  const thrust = forces.length > 0 ? Math.min(...forces) / mass : TINY;
  return {
    engines: { mainAxis, thrust, sideThrust: thrust, hasForward: true, hasReverse: true },
    agility: INSTANT,
  };
}

/** The nose, unless another axis has far more thrust, or can be turned where the nose cannot. */
function mainAxisOf({ force, velocity }: Limits, spinUp: ReadonlyVec3): number {
  const worthOf = (axis: number): number => {
    const isBarred = velocity !== undefined && strongerSense(velocity, axis) === 0;
    return isBarred || !canTurnAxis(spinUp, axis) ? 0 : strongerSense(force, axis);
  };
  const best = Math.max(worthOf(0), worthOf(1), worthOf(2));
  if (worthOf(0) >= USEFUL_SHARE * best) return 0;
  return worthOf(2) === best ? 2 : 1;
}

function enginesOf({ force }: Limits, mass: number, mainAxis: number): Engines {
  const forward = force.max[mainAxis];
  const reverse = -force.min[mainAxis];
  const hasForward = forward >= USEFUL_SHARE * reverse;
  const hasReverse = reverse >= USEFUL_SHARE * forward;
  const thrust = Math.min(hasForward ? forward : Infinity, hasReverse ? reverse : Infinity);
  const sideThrust = weakestAcross(force, mainAxis) / mass;
  return { mainAxis, thrust: Math.max(thrust / mass, TINY), sideThrust, hasForward, hasReverse };
}

function agilityOf(
  { angularVelocity }: Limits,
  spinUp: ReadonlyVec3,
  angularDrag: number,
  mainAxis: number,
): Agility {
  // A ship that lacks yaw or pitch must roll first, which about doubles the time of a turn.
  const yaw = spinUp[(mainAxis + 1) % 3];
  const pitch = spinUp[(mainAxis + 2) % 3];
  const turnAcceleration = Math.max(Math.min(yaw, pitch), Math.max(yaw, pitch) / 4, TINY);
  const allowedRate = angularVelocity ? weakestAcross(angularVelocity, mainAxis) : Infinity;
  const turnRate = Math.max(Math.min(allowedRate, turnAcceleration / angularDrag), TINY);
  return { turnAcceleration, turnRate };
}

function weakestAcross(range: AxisRange, axis: number): number {
  return Math.min(weakerSense(range, (axis + 1) % 3), weakerSense(range, (axis + 2) % 3));
}
