/** Getting round large bodies: a ship makes for the edge that gives the shortest way past. */
import { positionOf, radiusOf } from '../../components/body';
import { NO_ENTITY } from '../../ecs';
import type { Entity } from '../../ecs';
import { clamp } from '../../math/scalar';
import { vec3 } from '../../math/vector';
import type { ReadonlyVec3 } from '../../math/vector';
import { sphereCast } from '../../physics/queries';
import { DEFAULT_RADIUS, goalOn } from '../goal';
import type { Destination } from '../goal';
import type { Helm } from '../helm';
import { directionOf, displacement, perpendicularPart, ringAbout } from '../kinematics';
import type { PilotMemory } from '../memory';
import { findEdge } from './edge';
import type { Probe } from './edge';
import type { Lookout } from './lookout';

/** A body is large if its radius is this many times the room that the ship takes. Others are dodged. */
const LARGE = 3;
/** Metres that a pilot sees ahead when at rest. It also sees twice its stopping distance. */
const SIGHT = 1000;
const SIDES = 8;
/** A wider berth for a larger body, as a share of its radius, puts the horizon further off. */
const BERTH_SHARE = 0.04;

/** The goal to fly to for now: the edge of the obstacle if there is one. */
export function byWayOfDetour(
  { world, radius }: Helm,
  goal: Destination,
  memory: PilotMemory,
): Destination {
  const obstacle = world.resolve(memory.obstacle);
  if (obstacle === undefined) return goal;

  const { position, velocity } = goalOn(world, obstacle, memory.detour);
  return { position, velocity, radius, next: goal.position, up: goal.up, maxSpeed: goal.maxSpeed };
}

export function chooseDetour(lookout: Lookout, goal: Destination, memory: PilotMemory): void {
  const { helm } = lookout;
  const { world, position } = helm;
  const { radius = DEFAULT_RADIUS } = goal;
  const offset = displacement(position, goal.position);
  const range = vec3.length(offset);
  const line = directionOf(offset, helm.nose);
  const probe = probeOf(lookout, radius);
  const sight = SIGHT + vec3.squaredLength(helm.velocity) / helm.thrust;
  const blocker = probe(line, clamp(range - radius / 2, 0, sight));
  const sides = blocker ? sidesToTry(helm, line, memory) : [];
  memory.obstacle = NO_ENTITY;
  if (!blocker) return;

  const size = radiusOf(world, blocker.entity);
  const berth = berthFor(lookout, Math.min(size, range));
  const length = blocker.distance + 2 * size;
  const wayBy = (edge: ReadonlyVec3): number => vec3.length(edge) + vec3.distance(edge, offset);
  const [best] = sides
    .map((side) => findEdge(probe, { line, side, blocker, length, berth }))
    .filter((edge) => edge !== undefined)
    .sort((a, b) => wayBy(a) - wayBy(b));
  if (!best) return;

  memory.obstacle = world.refer(blocker.entity);
  vec3.add(memory.detour, displacement(positionOf(world, blocker.entity), position), best);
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

  const detour = displacement(position, goalOn(world, obstacle, memory.detour).position);
  return [directionOf(perpendicularPart(detour, line), ring[0])];
}

function berthFor({ helm, margin }: Lookout, size: number): number {
  // How far full thrust carries the ship in half of a quarter turn.
  const swerve = (helm.thrust * helm.turnDelay * helm.turnDelay) / 8;
  return helm.radius + 2 * margin + swerve + BERTH_SHARE * size;
}

function probeOf({ helm, obstacles, margin, freeRadius }: Lookout, goalRadius: number): Probe {
  const { world, entity, position: origin } = helm;
  const radius = Math.min(helm.radius + Math.min(margin / 2, goalRadius / 4), freeRadius);
  const smallest = LARGE * (helm.radius + margin);
  const filter = (body: Entity): boolean =>
    radiusOf(world, body) > smallest && obstacles.filter(body);
  return (direction, maxDistance) =>
    sphereCast(world, { origin, direction, maxDistance, radius }, { ignore: entity, filter });
}
