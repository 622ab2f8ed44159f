/** A ship as its pilot sees it during one tick: where it is, and how it handles. */
import {
  angularVelocityOf,
  positionOf,
  radiusOf,
  rotationOf,
  velocityOf,
} from '../components/body';
import { RigidBody } from '../components/rigid-body';
import type { Entity, World } from '../ecs';
import { rotate, unrotate } from '../math/rotation';
import { clampLength, NOSE, vec3 } from '../math/vector';
import type { ReadonlyQuat, ReadonlyVec3 } from '../math/vector';
import { gravityAt } from '../physics/gravity';
import { handlingOf, turnTime } from './handling';
import type { Agility, Engines } from './handling';
import type { Limits } from './limits';

/** The most of its thrust that a pilot spends on not falling, so that it can still steer. */
export const HOVER_SHARE = 0.97;

export interface Motion {
  readonly position: ReadonlyVec3;
  readonly velocity: ReadonlyVec3;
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
  /** The acceleration that cancels gravity. */
  readonly hover: ReadonlyVec3;
  /** About each of the body's axes, in rad/s². */
  readonly spinUp: ReadonlyVec3;
  /** Seconds for a quarter turn, which is the usual wait before thrust can go another way. */
  readonly turnDelay: number;
}

export function takeHelm(world: World, entity: Entity, limits: Limits): Helm {
  const { mass, drag, angularDrag } = world.get(entity, RigidBody);
  const position = positionOf(world, entity);
  const rotation = rotationOf(world, entity);
  const nose = rotate(vec3.create(), NOSE, rotation);
  const [engines, agility, spinUp] = handlingOf(world, entity, limits);
  const hover = vec3.negate(vec3.create(), gravityAt(world, position, entity));
  // Spreading the parts in would be shorter, but takes a tenth of a pilot's time.
  return {
    world,
    entity,
    limits,
    position,
    velocity: velocityOf(world, entity),
    rotation,
    nose,
    swing: vec3.cross(vec3.create(), angularVelocityOf(world, entity), nose),
    radius: radiusOf(world, entity),
    mass,
    drag,
    angularDrag,
    hover: clampLength(hover, hover, HOVER_SHARE * engines.thrust),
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

export function inBodyAxes(helm: Helm, direction: ReadonlyVec3): vec3 {
  return unrotate(vec3.create(), direction, helm.rotation);
}
