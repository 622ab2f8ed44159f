/** What a pilot can be asked for. All vectors are in world axes. */
import { angularVelocityOf, positionOf, toWorld, velocityOf } from '../components/body';
import type { Target } from '../components/target';
import { Transform } from '../components/transform';
import { NO_ENTITY, type EntityOrRef, type ListRow, type World } from '../ecs';
import { copyOf, cross, displacement, dot } from '../math/algebra';
import { pointAlong, squaredLengthOf, sum, vectorIn } from '../math/algebra';
import { vec3, ZERO, type ReadonlyVec3 } from '../math/vector';
import type { Attitude } from './attitude';
import type { Motion } from './kinematics';

export const DEFAULT_RADIUS = 10;

/** With `facing`, the nose stays there whatever the thrust needs, except to dodge. */
export interface SteeringOptions extends Partial<Attitude> {
  /** Where the nose rests when the thrust leaves it free, if not along the path. A unit vector. */
  readonly heading?: ReadonlyVec3;
  /** A body that is no obstacle. */
  readonly ignore?: EntityOrRef;
}

/** A goal for `flyTo`. All vectors are in world axes. */
export interface Destination extends SteeringOptions {
  readonly position: ReadonlyVec3;
  /** Of the goal itself. */
  readonly velocity?: ReadonlyVec3;
  /** Of the goal itself. A pilot with memory works it out from `velocity`. */
  readonly acceleration?: ReadonlyVec3;
  /** How near is near enough: 10 m unless given. */
  readonly radius?: number;
  /** The point after it: the ship flies through, at a speed that suits the corner. */
  readonly next?: ReadonlyVec3;
  /** Or the speed to pass it at; Infinity rams it. With neither, the ship stops and holds station. */
  readonly passSpeed?: number;
  /** Relative to the goal. */
  readonly maxSpeed?: number;
  /** Seconds of slack in the braking, for a goal that must not be overshot. */
  readonly brakingMargin?: number;
  /** @internal Metres from the goal to a solid beyond it, in which a ship that flies through must pull up. */
  readonly runOut?: number;
}

export function isFlownThrough({ next, passSpeed }: Destination): boolean {
  return passSpeed === undefined ? next !== undefined : passSpeed > 0;
}

/** A goal that moves with an entity, at an offset in world axes. It throws if the entity is gone. */
export function goalOn(world: World, entity: EntityOrRef, offset = ZERO): Destination & Motion {
  return { position: sum(positionOf(world, entity), offset), velocity: velocityOf(world, entity) };
}

/** How a point that is fixed in a body's axes moves through the world. */
export function pointOn(world: World, body: EntityOrRef, local: ReadonlyVec3): Motion {
  const arm = toWorld(world, body, local);
  const { position, velocity } = goalOn(world, body, arm);
  const orbit = cross(angularVelocityOf(world, body), arm);
  return { position, velocity: sum(orbit, velocity) };
}

// Where a `Target` is, and whether a ship has reached it

type Waypoint = ListRow<typeof Target>;

/** True once a target's mark is destroyed. */
export function hasLostMark(world: World, { mark }: Waypoint): boolean {
  return mark !== NO_ENTITY && world.resolve(mark) === undefined;
}

/** The goal for a `Target` row, which moves with its mark if it has one. */
export function goalOfTarget(
  world: World,
  { position, radius, mark }: Waypoint,
  next?: ReadonlyVec3,
): Destination {
  if (world.resolve(mark) === undefined) return { position: copyOf(position), radius, next };
  return { ...goalOn(world, mark, copyOf(position)), radius, next };
}

/** The first moment of the last tick, from `earliest` to 1, at which the ship was in a target's sphere. */
export function timeOfEntry(
  world: World,
  ship: EntityOrRef,
  waypoint: Waypoint,
  earliest: number,
): number | undefined {
  const { position, radius } = waypoint;
  const mark = world.resolve(waypoint.mark);
  const path = moveOf(world, ship);
  const end = displacement(copyOf(position), positionOf(world, ship));
  if (mark !== undefined) {
    vec3.subtract(path, path, moveOf(world, mark));
    vec3.subtract(end, end, positionOf(world, mark));
  }

  // Solves |start + path·t| = radius, as seen from the sphere's centre.
  const start = pointAlong(end, path, earliest - 1);
  const outside = squaredLengthOf(start) - radius * radius;
  if (outside <= 0) return earliest;
  const closing = -dot(start, path);
  const moment =
    earliest + outside / (closing + Math.sqrt(closing * closing - squaredLengthOf(path) * outside));
  return closing > 0 && moment <= 1 ? moment : undefined;
}

function moveOf(world: World, entity: EntityOrRef): vec3 {
  const { previousPosition } = world.readColumns(Transform);
  const previous = vectorIn(previousPosition, world.idOf(entity));
  return displacement(previous, positionOf(world, entity));
}
