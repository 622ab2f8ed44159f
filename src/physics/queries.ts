/** Questions about where bodies are, for controllers and the view. They change nothing. */
import { parentOf } from '../components/attached';
import { Collider, SENSOR } from '../components/collider';
import { TICK_SECONDS, type Entity, type EntityOrRef, type World } from '../ecs';
import { scaled } from '../math/algebra';
import { readVec3, vec3, ZERO, type ReadonlyVec3 } from '../math/vector';
import { ENDLESS, type Bodies } from './bodies';
import { AGE_ZERO, RADIUS, ROW, Trace, VELOCITY } from './geometry/bvh';
import { castAtBody } from './geometry/cast';
import { Proximity } from './geometry/convex';
import { measureBody } from './geometry/distance';
import { IdList } from './id-list';
import { WorldPhysics } from './system';

/** Narrows the bodies that a query looks at. */
export interface QueryOptions {
  /** An entity to pass through, with its children. One that is gone ignores nothing. */
  readonly ignore?: EntityOrRef;
  /** A bit for each layer to look on. By default, all. */
  readonly layers?: number;
  /** Sensors are left out unless this is set. */
  readonly sensors?: boolean;
  /** Only these entities are looked at. For a few, that is quicker than a search. */
  readonly among?: readonly Entity[];
  /** Gives false for a body to leave out. */
  filter?(body: Entity): boolean;
}

/** A place on a body's surface that a query has found, in world axes. */
export interface Hit {
  entity: Entity;
  point: vec3;
  /** Out of the body. */
  normal: vec3;
  /** In metres, along the cast or from the point that was asked about. */
  distance: number;
}

/** A straight line from a point, in world axes. */
export interface Ray {
  readonly origin: ReadonlyVec3;
  /** Of any length. */
  readonly direction: ReadonlyVec3;
  /** In metres. By default, no limit. */
  readonly maxDistance?: number;
}

/** A ball that moves for some `seconds`, among bodies that keep their velocities. */
export interface Path {
  readonly position: ReadonlyVec3;
  readonly velocity: ReadonlyVec3;
  readonly seconds: number;
  /** By default 0, for a point. */
  readonly radius?: number;
  /** When the ball is at `position`, in seconds from now. `-TICK_SECONDS` is the earliest. */
  readonly start?: number;
}

type TimedHit = Hit & { time: number };

/** A ball that goes from `from` by `travel`, while the bodies move on for `seconds`. */
interface Sweep {
  from: ReadonlyVec3;
  travel: ReadonlyVec3;
  radius: number;
  /** Seconds from now. */
  start: number;
  seconds: number;
}

/** In metres. The search for the nearest body widens from this until it finds one. */
const FIRST_RANGE = 16;

const ANY: QueryOptions = {};
const touch = new Proximity();
const trace = new Trace();
const found = new IdList();
const sphere = new Float64Array(ROW);
const NONE: readonly Entity[] = [];

/** The first body on a ray. A ray that starts inside a body hits it at distance 0. */
export function rayCast(world: World, ray: Ray, options = ANY): Hit | undefined {
  return firstHit(world, sweepOfRay(ray, 0), options);
}

/** The first body that a ball meets on its way along a ray. */
export function sphereCast(
  world: World,
  ball: Ray & { readonly radius: number },
  options = ANY,
): Hit | undefined {
  return firstHit(world, sweepOfRay(ball, ball.radius), options);
}

/** The first body that a path meets. `time` counts from the path's start; `point` is as of then. */
export function sweep(
  world: World,
  path: Path,
  options = ANY,
): (Hit & { time: number }) | undefined {
  return firstHit(world, sweepOfPath(path), options);
}

/** The bodies whose bounding spheres a path meets, by id. */
export function bodiesAlong(world: World, path: Path, options = ANY): readonly Entity[] {
  return candidatesAlong(world, sweepOfPath(path), options);
}

/** The bodies with some part within `range` of a point, by id. */
export function bodiesInRange(
  world: World,
  center: ReadonlyVec3,
  range: number,
  options = ANY,
): Entity[] {
  const still = { position: center, velocity: ZERO, seconds: 0, radius: range };
  return bodiesAlong(world, still, options).filter(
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
    const still = { position: point, velocity: ZERO, seconds: 0, radius: range };
    for (const body of bodiesAlong(world, still, options)) {
      const hit = closestPoint(world, body, point);
      if (hit.distance <= range && hit.distance < (nearest?.distance ?? Infinity)) nearest = hit;
    }
    if (nearest || !(range < limit)) return nearest;
  }
}

/** The point of one body's surface that is nearest to a point. Inside, the distance is below 0. */
export function closestPoint(world: World, body: EntityOrRef, point: ReadonlyVec3): Hit {
  const entity = world.idOf(body);
  const bodies = world.resource(WorldPhysics).bodies.refresh();
  if (!bodies.has(entity)) throw new Error(`${world.nameOf(entity) ?? 'the entity'} is not a body`);
  return { entity, ...measureBody(new Proximity(), bodies, entity, point) };
}

/** A body and all that joints hold to it; none if it is gone. A nested part counts as its whole. */
export function joinedBodies(world: World, body: EntityOrRef): Entity[] {
  const entity = world.resolve(body);
  return entity === undefined ? [] : world.resource(WorldPhysics).joints.compounds.joinedTo(entity);
}

/** The bodies that are in contact with one as of the last tick, by id. Sensors are left out. */
export function bodiesTouching(world: World, body: EntityOrRef): Entity[] {
  const { pairCache } = world.resource(WorldPhysics);
  const fixture = pairCache.find(world.idOf(body));
  if (!fixture || !pairCache.isAlive(fixture)) return [];
  return fixture.pairs
    .filter(({ isTouching, isSolid }) => isTouching && isSolid)
    .map(({ a, b }) => (a === fixture ? b : a))
    .filter((other) => pairCache.isAlive(other))
    .map(({ entity }) => entity)
    .sort((a, b) => a - b);
}

function sweepOfRay({ origin, direction, maxDistance = ENDLESS }: Ray, radius: number): Sweep {
  const travel = vec3.normalize(vec3.create(), direction);
  vec3.scale(travel, travel, Math.min(maxDistance, ENDLESS));
  return { from: origin, travel, radius, start: 0, seconds: 0 };
}

function sweepOfPath({ position, velocity, seconds, radius = 0, start = 0 }: Path): Sweep {
  return { from: position, travel: scaled(velocity, seconds), radius, start, seconds };
}

function firstHit(world: World, ball: Sweep, options: QueryOptions): TimedHit | undefined {
  const candidates = candidatesAlong(world, ball, options);
  if (candidates.length === 0) return undefined;

  const bodies = world.resource(WorldPhysics).bodies.refresh();
  let first: TimedHit | undefined;
  let firstShare = Infinity;

  for (const entity of candidates) {
    // As the body sees it, the body stands where it is now and only the ball moves.
    const velocity = readVec3(vec3.create(), bodies.motion.velocity, entity);
    const from = vec3.scaleAndAdd(vec3.create(), ball.from, velocity, -ball.start);
    const travel = vec3.scaleAndAdd(vec3.create(), ball.travel, velocity, -ball.seconds);
    const share = castAtBody(touch, bodies, entity, { from, travel, radius: ball.radius });
    if (share >= firstShare) continue;

    firstShare = share;
    const time = share * ball.seconds;
    const point = vec3.scaleAndAdd(from, touch.point, velocity, ball.start + time);
    const distance = share * vec3.length(ball.travel);
    first = { entity, point, normal: vec3.clone(touch.normal), distance, time };
  }
  return first;
}

/** The bodies whose bounding spheres it touches. They go by id, so that storage does not matter. */
function candidatesAlong(world: World, ball: Sweep, options: QueryOptions): readonly Entity[] {
  const { bodies, broadPhase, dirtyBodies } = world.resource(WorldPhysics);
  bodies.refresh();
  for (let axis = 0; axis < 3; axis++) {
    trace.from[axis] = ball.from[axis];
    trace.travel[axis] = ball.travel[axis];
  }
  trace.radius = ball.radius;
  trace.seconds = ball.seconds;
  trace.start = TICK_SECONDS + ball.start;
  found.length = 0;
  if (options.among) {
    for (const body of options.among) if (bodies.has(body)) found.push(body);
  } else {
    broadPhase.findAlong(trace, found);
    dirtyBodies.findAlong(trace, found);
  }

  if (found.length === 0) return NONE;

  trace.start = ball.start;
  let touched: Entity[] | undefined;
  for (let index = 0; index < found.length; index++) {
    const body = found.items[index];
    if (touchesBounds(bodies, body) && bodies.has(body) && isWanted(world, body, options))
      (touched ??= []).push(body);
  }
  if (!touched) return NONE;

  // A filter runs last, as it may make queries of its own.
  if (touched.length > 1) touched.sort((a, b) => a - b);
  return touched.filter(
    (body, index, all) => body !== all[index - 1] && (!options.filter || options.filter(body)),
  );
}

function touchesBounds(bodies: Bodies, body: Entity): boolean {
  const { position, velocity, scale } = bodies.motion;
  for (let axis = 0; axis < 3; axis++) {
    sphere[axis] = position[3 * body + axis];
    sphere[VELOCITY + axis] = velocity[3 * body + axis];
  }
  sphere[RADIUS] = bodies.modelOf(body).radius * scale[body];
  return trace.touches(sphere, 0, AGE_ZERO);
}

function isWanted(world: World, body: Entity, options: QueryOptions): boolean {
  const { response, layers } = world.readColumns(Collider);
  if (response[body] === SENSOR && !options.sensors) return false;
  if (options.layers !== undefined && (layers[body] & options.layers) === 0) return false;

  const ignored = options.ignore === undefined ? undefined : world.resolve(options.ignore);
  for (let each: Entity | undefined = body; each !== undefined; each = parentOf(world, each)) {
    if (each === ignored) return false;
  }
  return true;
}
