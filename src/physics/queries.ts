/**
 * Questions about where bodies are, for controllers and the view. None of them changes anything.
 * A body that was spawned or teleported since physics last ran is found from the next tick on.
 */
import type { Entity, World } from '../ecs';
import { readVec3, vec3, ZERO } from '../math/vector';
import type { ReadonlyVec3 } from '../math/vector';
import { ENDLESS, WorldBodies } from './bodies';
import { WorldContacts } from './contacts/contacts';
import { castAtBody, measureBody } from './geometry/body-geometry';
import { Proximity } from './geometry/solid';
import { candidatesAlong } from './search/candidates';
import type { Course, QueryOptions } from './search/candidates';

export type { QueryOptions };

export interface Hit {
  entity: Entity;
  point: vec3;
  /** Out of the body. */
  normal: vec3;
  distance: number;
}

export interface Ray {
  readonly origin: ReadonlyVec3;
  /** Of any length. */
  readonly direction: ReadonlyVec3;
  readonly maxDistance?: number;
}

/** A ball in flight among bodies that keep their velocities. */
export interface Path {
  readonly position: ReadonlyVec3;
  readonly velocity: ReadonlyVec3;
  readonly seconds: number;
  readonly radius?: number;
  /** When the ball is at `position`, in seconds from now. `-TICK_SECONDS` is the earliest. */
  readonly start?: number;
}

/** In metres. The search for the nearest body widens from this until it finds one. */
const FIRST_RANGE = 16;

const ANY: QueryOptions = {};
const touch = new Proximity();

/** The first body on a ray. A ray that starts inside a body hits it at distance 0. */
export function rayCast(world: World, ray: Ray, options = ANY): Hit | undefined {
  return sphereCast(world, { ...ray, radius: 0 }, options);
}

export function sphereCast(
  world: World,
  ball: Ray & { readonly radius: number },
  options = ANY,
): Hit | undefined {
  const course = courseOfRay(ball);
  return firstHit(world, course, candidatesAlong(world, course, options));
}

/** The first body that a path meets. `time` counts from the path's start, and `point` is as of then. */
export function sweep(
  world: World,
  path: Path,
  options = ANY,
): (Hit & { time: number }) | undefined {
  const course = courseOfPath(path);
  return firstHit(world, course, candidatesAlong(world, course, options));
}

/** The bodies whose bounding spheres a path meets, by id. */
export function bodiesAlong(world: World, path: Path, options = ANY): readonly Entity[] {
  return candidatesAlong(world, courseOfPath(path), options);
}

/** The bodies with some part within `range` of a point, by id. */
export function bodiesInRange(
  world: World,
  center: ReadonlyVec3,
  range: number,
  options = ANY,
): Entity[] {
  return candidatesAround(world, center, range, options).filter(
    (body) => closestPoint(world, body, center).distance <= range,
  );
}

/** The body whose surface is nearest to a point. */
export function nearestBody(
  world: World,
  point: ReadonlyVec3,
  options: QueryOptions & { readonly maxDistance?: number } = ANY,
): Hit | undefined {
  const limit = Math.min(options.maxDistance ?? ENDLESS, ENDLESS);
  for (let range = Math.min(FIRST_RANGE, limit); ; range = Math.min(4 * range, limit)) {
    let nearest: Hit | undefined;
    for (const body of candidatesAround(world, point, range, options)) {
      const hit = closestPoint(world, body, point);
      if (hit.distance <= range && hit.distance < (nearest?.distance ?? Infinity)) nearest = hit;
    }
    if (nearest || !(range < limit)) return nearest;
  }
}

/** The point of one body's surface that is nearest to a point. Inside, the distance is below 0. */
export function closestPoint(world: World, body: Entity, point: ReadonlyVec3): Hit {
  return {
    entity: body,
    ...measureBody(new Proximity(), world.resource(WorldBodies).refresh(), body, point),
  };
}

/** A body and all that joints hold to it. */
export function joinedBodies(world: World, body: Entity): Entity[] {
  const part = world.resource(WorldContacts).roster.find(body);
  return part ? part.mover.parts.map(({ entity }) => entity) : [body];
}

function candidatesAround(
  world: World,
  from: ReadonlyVec3,
  radius: number,
  options: QueryOptions,
): readonly Entity[] {
  return candidatesAlong(world, { from, travel: ZERO, radius, start: 0, seconds: 0 }, options);
}

function courseOfRay({
  origin,
  direction,
  maxDistance = ENDLESS,
  radius,
}: Ray & { radius: number }): Course {
  const travel = vec3.normalize(vec3.create(), direction);
  vec3.scale(travel, travel, Math.min(maxDistance, ENDLESS));
  return { from: origin, travel, radius, start: 0, seconds: 0 };
}

function courseOfPath({ position, velocity, seconds, radius = 0, start = 0 }: Path): Course {
  const travel = vec3.scale(vec3.create(), velocity, seconds);
  return { from: position, travel, radius, start, seconds };
}

function firstHit(
  world: World,
  course: Course,
  candidates: readonly Entity[],
): (Hit & { time: number }) | undefined {
  const bodies = world.resource(WorldBodies).refresh();
  let first: (Hit & { time: number }) | undefined;
  let firstShare = Infinity;

  for (const entity of candidates) {
    // As the body sees it, the body stands where it is now and only the ball moves.
    const velocity = readVec3(vec3.create(), bodies.motion.velocity, entity);
    const from = vec3.scaleAndAdd(vec3.create(), course.from, velocity, -course.start);
    const travel = vec3.scaleAndAdd(vec3.create(), course.travel, velocity, -course.seconds);
    const share = castAtBody(touch, bodies, entity, { from, travel, radius: course.radius });
    if (share >= firstShare) continue;

    firstShare = share;
    const time = share * course.seconds;
    const point = vec3.scaleAndAdd(from, touch.point, velocity, course.start + time);
    const distance = share * vec3.length(course.travel);
    first = { entity, point, normal: vec3.clone(touch.normal), distance, time };
  }
  return first;
}
