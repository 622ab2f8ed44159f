/** Gravity where a ship is going, which near a well is not what it feels now. */
import { positionOf, velocityOf } from '../components/body';
import { Gravity } from '../components/gravity';
import { Transform } from '../components/transform';
import type { Entity, World } from '../ecs';
import { displacement, distanceBetween, lengthOf, pointAlong, scaled, sum } from '../math/algebra';
import { type vec3, ZERO, type ReadonlyVec3 } from '../math/vector';
import type { Motion } from './kinematics';

/** An entity with `Gravity`. A pilot takes it to keep its velocity. */
export interface Well extends Motion {
  readonly entity: Entity;
  readonly strength: number;
  readonly actionRadius: number;
}

/** The gravity at one point, and the wells that make it differ at others. */
export interface GravityField {
  readonly position: ReadonlyVec3;
  readonly gravity: ReadonlyVec3;
  readonly wells: readonly Well[];
}

export function wellsFor(world: World, ship: Entity): Well[] {
  const wells: Well[] = [];
  for (const entity of world.query(Gravity)) {
    if (entity === ship || !world.has(entity, Transform)) continue;
    const { strength, actionRadius = Infinity } = world.get(entity, Gravity);
    const position = positionOf(world, entity);
    wells.push({ entity, position, velocity: velocityOf(world, entity), strength, actionRadius });
  }
  return wells;
}

/** The gravity at a point that moves at `velocity` for some seconds. */
export function gravityAhead(
  field: GravityField,
  point: ReadonlyVec3,
  velocity = ZERO,
  seconds = 0,
): vec3 {
  let change = ZERO;
  for (const well of field.wells) {
    const seen = pointAlong(point, displacement(well.velocity, velocity), seconds);
    change = sum(change, displacement(pullOf(well, field.position), pullOf(well, seen)));
  }
  return sum(change, field.gravity);
}

function pullOf({ position, strength, actionRadius }: Well, point: ReadonlyVec3): ReadonlyVec3 {
  const offset = displacement(point, position);
  const distance = lengthOf(offset);
  if (distance === 0 || distance > actionRadius) return ZERO;
  return scaled(offset, strength / (distance * distance * distance));
}

/** Of the distance to the nearest well. Over such a piece, gravity changes by less than a third. */
const PIECE_SHARE = 0.15;
/** Metres. This bounds the work for a line through the very centre of a well. */
const MIN_PIECE = 1;

/** The mean of `valueAt` a distance along a line, sampled closely where gravity changes fast. */
export function meanAlong(
  { wells }: GravityField,
  { start, line, length }: Stretch,
  valueAt: (distance: number) => number,
): number {
  let sum = 0;
  for (let left = length; left > 0;) {
    const point = pointAlong(start, line, left);
    let piece = left;
    for (const { position, actionRadius } of wells) {
      const distance = distanceBetween(point, position);
      piece = Math.min(piece, Math.max(PIECE_SHARE * distance, distance - actionRadius));
    }
    piece = Math.min(left, Math.max(piece, MIN_PIECE));
    sum += piece * valueAt(left - piece / 2);
    left -= piece;
  }
  return length > 0 ? sum / length : valueAt(0);
}

/** A straight piece of a path. `line` is a unit vector. */
export interface Stretch {
  readonly start: ReadonlyVec3;
  readonly line: ReadonlyVec3;
  readonly length: number;
}

/** A ship keeps out of where a well takes more than this share of its thrust, if its goal allows. */
const SAFE_SHARE = 0.8;

/** How near a well a ship can come, and still have thrust to steer and climb out. */
export function safeRadius({ strength, actionRadius }: Well, thrust: number): number {
  return Math.min(Math.sqrt(Math.max(0, strength) / (SAFE_SHARE * thrust)), actionRadius);
}
