/** What a pilot can be asked for. All vectors are in world axes. */
import { positionOf, velocityOf } from '../components/body';
import type { Entity, World } from '../ecs';
import { vec3, ZERO } from '../math/vector';
import type { ReadonlyVec3 } from '../math/vector';
import type { Attitude } from './attitude';
import type { Motion } from './helm';

export const DEFAULT_RADIUS = 10;

/** With `facing`, the nose stays there whatever the thrust needs, except to dodge. */
export interface Manner extends Partial<Attitude> {
  /** Where the nose rests when the thrust leaves it free, if not along the path. A unit vector. */
  readonly heading?: ReadonlyVec3;
  /** A body that is no obstacle. */
  readonly ignore?: Entity;
}

export interface Destination extends Manner {
  readonly position: ReadonlyVec3;
  readonly velocity?: ReadonlyVec3;
  readonly acceleration?: ReadonlyVec3;
  /** How near is near enough. */
  readonly radius?: number;
  /** The point after it: the ship flies through, at a speed that suits the corner. */
  readonly next?: ReadonlyVec3;
  /** Or the speed to pass it at; Infinity rams it. With neither, the ship stops and holds station. */
  readonly passSpeed?: number;
  /** Relative to the goal. */
  readonly maxSpeed?: number;
  /** Seconds of slack in the braking, for a goal that must not be overshot. */
  readonly caution?: number;
}

export function isFlownThrough({ next, passSpeed }: Destination): boolean {
  return passSpeed === undefined ? next !== undefined : passSpeed > 0;
}

/** A place that rides on an entity, at an offset in world axes. */
export function goalOn(world: World, entity: Entity, offset = ZERO): Destination & Motion {
  const position = positionOf(world, entity);
  return { position: vec3.add(position, position, offset), velocity: velocityOf(world, entity) };
}
