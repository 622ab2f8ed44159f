/** Avoiding large bodies: a ship makes for the edge that gives the shortest way past. */
import { positionOf, radiusOf } from '../../components/body';
import { NO_ENTITY, type Entity } from '../../ecs';
import { copyOf, directionOf, displacement, distanceBetween } from '../../math/algebra';
import { dot, lengthOf, perpendicularPart, pointAlong } from '../../math/algebra';
import { scaled, squaredLengthOf, sum } from '../../math/algebra';
import { clamp, cos, radians, sin } from '../../math/scalar';
import { type vec3, ZERO, type ReadonlyVec3 } from '../../math/vector';
import { closestPoint, nearestBody, sphereCast, type Hit, type Ray } from '../../physics/queries';
import { DEFAULT_RADIUS, goalOn, isFlownThrough, type Destination } from '../goal';
import { gravityAhead, safeRadius } from '../gravity';
import type { Helm } from '../helm';
import { ringAbout } from '../kinematics';
import { obstaclesFor, type PilotMemory, type Surroundings } from './surroundings';

/** A body is large if its radius is this many times the room that the ship takes. Others are dodged. */
const LARGE = 3;
/** Metres that a pilot sees ahead when at rest. It also sees twice its stopping distance. */
const LOOK_AHEAD = 1000;
const SIDES = 8;
/** More clearance for a larger body, as a share of its radius, puts the horizon further off. */
const CLEARANCE_SHARE = 0.04;

/** The goal to fly to for now: the edge of the obstacle if there is one. */
export function byWayOfDetour(
  { world, radius, wells }: Helm,
  goal: Destination,
  memory: PilotMemory,
): Destination {
  const obstacle = world.resolve(memory.obstacle);
  if (obstacle === undefined) return goal;

  // The way round a well already allows for its motion.
  const edge = goalOn(world, obstacle, copyOf(memory.detour));
  const { position } = edge;
  const { velocity } = wells.some(({ entity }) => entity === obstacle) ? goal : edge;
  return { position, velocity, radius, next: goal.position, up: goal.up, maxSpeed: goal.maxSpeed };
}

export function chooseDetour(
  surroundings: Surroundings,
  goal: Destination,
  memory: PilotMemory,
): void {
  const { helm } = surroundings;
  const { world, position } = helm;
  const { radius = DEFAULT_RADIUS } = goal;
  const offset = displacement(position, goal.position);
  const range = lengthOf(offset);
  const line = directionOf(offset, helm.axis);
  const zones = zonesOf(helm, goal);
  const feeler = feelerOf(surroundings, radius, zones);
  const blocker = findBlocker(helm, feeler, line, range - radius / 2);
  const sides = blocker ? sidesToTry(helm, line, memory) : [];
  memory.obstacle = NO_ENTITY;
  if (!blocker) return;

  const zone = zones.find(({ entity }) => entity === blocker.entity);
  const size = Math.max(radiusOf(world, blocker.entity), zone?.radius ?? 0);
  const clearance = clearanceFor(surroundings, Math.min(size, range));
  const length = blocker.distance + 2 * size;
  const wayBy = (edge: ReadonlyVec3): number => lengthOf(edge) + distanceBetween(edge, offset);
  const [best] = sides
    .map((side) => findEdge(feeler, { line, side, blocker, length, clearance }))
    .filter((edge) => edge !== undefined)
    .sort((a, b) => wayBy(a) - wayBy(b));
  if (!best) return;

  memory.obstacle = world.refer(blocker.entity);
  memory.detour = sum(displacement(positionOf(world, blocker.entity), position), best);
}

/** What lies deeper in a well is seen from any distance, since a ship falls towards it. */
function findBlocker(
  helm: Helm,
  feeler: Feeler,
  line: ReadonlyVec3,
  range: number,
): Blocker | undefined {
  const lookAhead = LOOK_AHEAD + squaredLengthOf(helm.velocity) / helm.thrust;
  const blocker = feeler(line, clamp(range, 0, helm.wells.length > 0 ? Infinity : lookAhead));
  if (!blocker || blocker.distance <= lookAhead) return blocker;

  const gravity = gravityAhead(helm, pointAlong(helm.position, line, blocker.distance));
  return lengthOf(gravity) > lengthOf(helm.gravity) ? blocker : undefined;
}

/** Changing sides half way would have a ship dither, so it keeps to the one that it chose. */
function sidesToTry(
  { world, position }: Helm,
  line: ReadonlyVec3,
  memory: PilotMemory,
): ReadonlyVec3[] {
  const ring = ringAbout(line, SIDES);
  const obstacle = world.resolve(memory.obstacle);
  if (obstacle === undefined) return ring;

  const detour = displacement(position, goalOn(world, obstacle, copyOf(memory.detour)).position);
  return [directionOf(perpendicularPart(detour, line), ring[0])];
}

function clearanceFor({ helm, margin }: Surroundings, size: number): number {
  // How far full thrust carries the ship in half of a quarter turn.
  const swerve = (helm.thrust * helm.turnDelay * helm.turnDelay) / 8;
  return helm.radius + 2 * margin + swerve + CLEARANCE_SHARE * size;
}

function feelerOf(
  { helm, obstacles, margin, freeRadius }: Surroundings,
  goalRadius: number,
  zones: readonly Zone[],
): Feeler {
  const { world, entity, position: origin } = helm;
  const radius = Math.min(helm.radius + Math.min(margin / 2, goalRadius / 4), freeRadius);
  const smallest = LARGE * (helm.radius + margin);
  const filter = (body: Entity): boolean =>
    radiusOf(world, body) > smallest && obstacles.filter(body);
  return (direction, maxDistance) => {
    const ray = { origin, direction, maxDistance, radius };
    return firstBlocker(ray, zones, sphereCast(world, ray, { ignore: entity, filter }));
  };
}

// Wells, whose pull makes an obstacle of the space round them, and of the ground beyond a goal

/** The ball round a well in which the ship would be too weak. */
interface Zone {
  readonly entity: Entity;
  readonly center: ReadonlyVec3;
  readonly radius: number;
}

/** A zone is shrunk to this share of the distance of a ship or a goal that would be inside it. */
const ZONE_SHARE = 0.98;

/** Of the way that a well moves before the ship passes it, since that time is a guess. */
const DRIFT_SHARE = 0.3;

/** Each is where its well will be when the ship passes it, as seen from the goal. */
function zonesOf(helm: Helm, goal: Destination): Zone[] {
  const { world, wells, thrust, position } = helm;
  const { velocity = ZERO } = goal;
  return wells.map((well) => {
    const drift = displacement(velocity, well.velocity);
    const center = pointAlong(well.position, drift, secondsToPass(helm, goal, well.position));
    const moved = distanceBetween(center, well.position);
    const solid = moved > 0 ? radiusOf(world, well.entity) : 0;
    const size = Math.max(safeRadius(well, thrust), solid) + DRIFT_SHARE * moved;
    const nearest = Math.min(
      distanceBetween(center, position),
      distanceBetween(center, goal.position),
    );
    return { entity: well.entity, center, radius: Math.min(size, ZONE_SHARE * nearest) };
  });
}

/** At full thrust towards the goal, until abreast of a point. */
function secondsToPass(helm: Helm, goal: Destination, point: ReadonlyVec3): number {
  const way = displacement(helm.position, goal.position);
  const line = directionOf(way, helm.axis);
  const distance = clamp(dot(displacement(helm.position, point), line), 0, lengthOf(way));
  const speed = dot(displacement(goal.velocity ?? ZERO, helm.velocity), line);
  return (Math.sqrt(speed * speed + 2 * helm.thrust * distance) - speed) / helm.thrust;
}

/** The first zone on a ray with a unit direction, or else the `solid` that is before them. */
function firstBlocker(
  { origin, direction, maxDistance }: Required<Ray>,
  zones: readonly Zone[],
  solid: Blocker | undefined,
): Blocker | undefined {
  let first = solid;
  for (const { entity, center, radius } of zones) {
    const offset = displacement(origin, center);
    const halfChordSquared =
      radius * radius - squaredLengthOf(perpendicularPart(offset, direction));
    if (halfChordSquared <= 0) continue;

    const distance = dot(offset, direction) - Math.sqrt(halfChordSquared);
    if (distance >= 0 && distance < (first?.distance ?? maxDistance)) first = { entity, distance };
  }
  return first;
}

/** Under gravity, pulling up takes longer than a pilot looks ahead, so it plans for the ground. */
export function withRunOut(helm: Helm, goal: Destination): Destination {
  const { world, radius } = helm;
  const isRamming = goal.passSpeed === Infinity;
  const isWeightless = lengthOf(gravityAhead(helm, goal.position)) === 0;
  if (isWeightless || isRamming || !isFlownThrough(goal)) return goal;

  const direction = directionOf(displacement(helm.position, goal.position), helm.axis);
  const ray = { origin: goal.position, direction, maxDistance: Infinity, radius };
  const solid = sphereCast(world, ray, obstaclesFor(helm, goal.ignore));
  const ground = firstBlocker(ray, zonesOf(helm, goal), solid);
  return ground ? { ...goal, runOut: ground.distance } : goal;
}

// Finding the edge of whatever blocks the line of sight

/** Fine near the line, so that the search does not step over a hole such as a gate. */
const FAN = [2, 5, 10, 20, 35, 55, 75, 95, 120, 150, 175].map(radians);
const BISECTIONS = 4;

type Blocker = Pick<Hit, 'entity' | 'distance'>;

/** A sphere cast of the ship's width, from where it is. */
type Feeler = (direction: ReadonlyVec3, maxDistance: number) => Blocker | undefined;

interface EdgeSearch {
  /** The blocked direction, and the one at right angles to it that the search swings towards. */
  readonly line: ReadonlyVec3;
  readonly side: ReadonlyVec3;
  readonly blocker: Blocker;
  /** How far a direction must be clear. */
  readonly length: number;
  /** How far outside the edge to pass. */
  readonly clearance: number;
}

/** The way from the ship to a point beside the edge; `undefined` if that side is closed. */
function findEdge(feeler: Feeler, search: EdgeSearch): vec3 | undefined {
  const { line, side, blocker, length, clearance } = search;
  const swung = (angle: number): vec3 => pointAlong(scaled(line, cos(angle)), side, sin(angle));
  let blocked = { angle: 0, distance: blocker.distance };
  const isClear = (angle: number): boolean => {
    const hit = feeler(swung(angle), length);
    if (hit) blocked = { angle, distance: hit.distance };
    return !hit;
  };

  let clear = FAN.find(isClear);
  if (clear === undefined) return undefined;
  for (let step = 0; step < BISECTIONS; step++) {
    const middle: number = (blocked.angle + clear) / 2;
    if (isClear(middle)) clear = middle;
  }

  const edge = scaled(swung(clear), blocked.distance + clearance);
  return pointAlong(edge, swung(clear + Math.PI / 2), clearance);
}

// Moving a goal that is in or by a solid, such as the centre of a mark, to where the ship fits

/** Seconds of slack in braking for a goal that has a solid behind it. */
const BRAKING_MARGIN = 0.5;

export function shiftIntoOpen(
  { helm, obstacles, margin }: Surroundings,
  goal: Destination,
): ReadonlyVec3 {
  const { world, radius } = helm;
  const near = nearestBody(world, goal.position, { maxDistance: radius + margin, ...obstacles });
  if (!near) return ZERO;

  // From the middle of a body every way out is as good, so take the one on the ship's side.
  const size = radiusOf(world, near.entity);
  const offCenter = distanceBetween(goal.position, positionOf(world, near.entity));
  const isInMiddle = near.distance <= 0 && size < Infinity && offCenter < size / 2;
  const { point, normal } = isInMiddle ? closestPoint(world, near.entity, helm.position) : near;

  // The gap to the solid leaves the ship inside the goal's radius, if that can be.
  const touching = displacement(goal.position, pointAlong(point, normal, radius));
  const spare = (goal.radius ?? DEFAULT_RADIUS) - dot(touching, normal);
  const gap = spare > 0 ? Math.min(spare / 2, margin) : margin;
  return near.distance >= radius + gap ? ZERO : pointAlong(touching, normal, gap);
}

export function shifted(goal: Destination, shift: ReadonlyVec3): Destination {
  const length = lengthOf(shift);
  if (length === 0) return goal;

  // With a solid just behind it, the goal is no place to fly through.
  const { radius = DEFAULT_RADIUS } = goal;
  return {
    ...goal,
    position: sum(goal.position, shift),
    radius: Math.max(radius - length, radius / 4),
    next: undefined,
    passSpeed: 0,
    brakingMargin: BRAKING_MARGIN,
  };
}
