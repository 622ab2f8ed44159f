/** The first half of every query: the bodies whose bounding spheres a path touches. */
import { parentOf } from '../../components/attached';
import { Collider, SENSOR } from '../../components/collider';
import { TICK_SECONDS } from '../../ecs';
import type { Entity, World } from '../../ecs';
import type { ReadonlyVec3 } from '../../math/vector';
import type { Bodies } from '../bodies';
import { IdList } from '../id-list';
import { WorldSearch } from './near-search';
import { NEWBORN, RADIUS, ROW, Trace, VELOCITY } from './spheres';

export interface QueryOptions {
  /** An entity to pass through, with whatever rides on it. */
  readonly ignore?: Entity;
  /** A bit for each layer to look on. By default, all. */
  readonly layers?: number;
  /** Sensors are left out unless this is set. */
  readonly sensors?: boolean;
  filter?(body: Entity): boolean;
}

/** A ball that goes from `from` by `travel`, while the bodies move on for `seconds`. */
export interface Course {
  from: ReadonlyVec3;
  travel: ReadonlyVec3;
  radius: number;
  /** Seconds from now. */
  start: number;
  seconds: number;
}

const trace = new Trace();
const found = new IdList();
const sphere = new Float64Array(ROW);
const NONE: readonly Entity[] = Object.freeze([]);

/** By id, so that the answer does not depend on how the search has stored them. */
export function candidatesAlong(
  world: World,
  course: Course,
  options: QueryOptions,
): readonly Entity[] {
  const search = world.resource(WorldSearch);
  const bodies = search.bodies.refresh();
  for (let axis = 0; axis < 3; axis++) {
    trace.from[axis] = course.from[axis];
    trace.travel[axis] = course.travel[axis];
  }
  trace.radius = course.radius;
  trace.seconds = course.seconds;
  trace.start = TICK_SECONDS + course.start;
  found.length = 0;
  search.findAlong(trace, found);

  trace.start = course.start;
  let touched: Entity[] | undefined;
  for (let index = 0; index < found.length; index++) {
    const body = found.items[index];
    if (touchesBounds(bodies, body) && isWanted(world, body, options)) (touched ??= []).push(body);
  }
  // A filter runs last, as it may make queries of its own.
  touched?.sort((a, b) => a - b);
  return (options.filter ? touched?.filter((body) => options.filter!(body)) : touched) ?? NONE;
}

function touchesBounds(bodies: Bodies, body: Entity): boolean {
  const { position, velocity, scale } = bodies.motion;
  for (let axis = 0; axis < 3; axis++) {
    sphere[axis] = position[3 * body + axis];
    sphere[VELOCITY + axis] = velocity[3 * body + axis];
  }
  sphere[RADIUS] = bodies.modelOf(body).radius * scale[body];
  return trace.touches(sphere, 0, NEWBORN);
}

function isWanted(world: World, body: Entity, options: QueryOptions): boolean {
  const { response, layers } = world.readColumns(Collider);
  if (!world.has(body, Collider) || (response[body] === SENSOR && !options.sensors)) return false;
  if (options.layers !== undefined && (layers[body] & options.layers) === 0) return false;

  for (let rider: Entity | undefined = body; rider !== undefined; rider = parentOf(world, rider)) {
    if (rider === options.ignore) return false;
  }
  return true;
}
