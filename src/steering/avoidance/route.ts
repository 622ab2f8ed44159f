/** Getting round large bodies: a ship makes for the edge that gives the shortest way past. */
import { positionOf, radiusOf } from '../../components/body';
import { NO_ENTITY } from '../../ecs';
import type { Entity } from '../../ecs';
import { clamp } from '../../math/scalar';
import { vec3, ZERO } from '../../math/vector';
import type { ReadonlyVec3 } from '../../math/vector';
import { closestPoint, nearestBody, sphereCast } from '../../physics/queries';
import { DEFAULT_RADIUS, goalOn } from '../goal';
import type { Goal } from '../goal';
import type { Helm } from '../helm';
import { across, between, directionOf, ringAbout, stepped } from '../kinematics';
import type { PilotMemory } from '../memory';
import { findEdge } from './edge';
import type { Probe } from './edge';
import type { Lookout } from './lookout';

/** A body is large if its radius is this many times the room that the ship takes. Others are dodged. */
const LARGE = 3;
/** Metres that a pilot sees ahead when at rest. It also sees twice its stopping distance. */
const SIGHT = 1000;
const SIDES = 8;
/** Seconds of slack in braking for a goal that has a solid behind it. */
const SNUG_CAUTION = 0.5;
/** A ship passes a body this share of the body's radius further out than it has to. */
const BERTH_SHARE = 0.04;

export function chooseRoute(lookout: Lookout, goal: Goal, memory: PilotMemory): void {
  vec3.copy(memory.goalShift, shiftIntoOpen(lookout, goal));
  chooseDetour(lookout, shifted(goal, memory), memory);
}

/** The goal to fly to for now. */
export function onRoute({ world, radius }: Helm, goal: Goal, memory: PilotMemory): Goal {
  const obstacle = world.resolve(memory.obstacle);
  if (obstacle === undefined) return shifted(goal, memory);

  const { up, maxSpeed, position } = goal;
  return { ...goalOn(world, obstacle, memory.detour), radius, next: position, up, maxSpeed };
}

function shifted(goal: Goal, { goalShift }: PilotMemory): Goal {
  const length = vec3.length(goalShift);
  if (length === 0) return goal;

  // With a solid just behind it, the goal is no place to fly through.
  const { radius = DEFAULT_RADIUS } = goal;
  const position = stepped(goal.position, goalShift, 1);
  return {
    ...goal,
    position,
    radius: Math.max(radius - length, radius / 4),
    passSpeed: 0,
    caution: SNUG_CAUTION,
    next: undefined,
  };
}

/** How far to move a goal that is in or by a solid, such as the centre of a mark, for the ship to fit. */
function shiftIntoOpen({ helm, obstacles, margin }: Lookout, goal: Goal): ReadonlyVec3 {
  const { world, radius } = helm;
  const near = nearestBody(world, goal.position, { ...obstacles, maxDistance: radius + margin });
  if (!near) return ZERO;

  // From the middle of a body every way out is as good, so take the one on the ship's side.
  const size = radiusOf(world, near.entity);
  const offCentre = vec3.distance(goal.position, positionOf(world, near.entity));
  const isInMiddle = near.distance <= 0 && size < Infinity && offCentre < size / 2;
  const { point, normal } = isInMiddle ? closestPoint(world, near.entity, helm.position) : near;

  // The gap to the solid leaves the ship inside the goal's radius, if that can be.
  const touching = between(goal.position, stepped(point, normal, radius));
  const spare = (goal.radius ?? DEFAULT_RADIUS) - vec3.dot(touching, normal);
  const gap = spare > 0 ? Math.min(spare / 2, margin) : margin;
  return near.distance >= radius + gap ? ZERO : stepped(touching, normal, gap);
}

function chooseDetour(lookout: Lookout, goal: Goal, memory: PilotMemory): void {
  const { world, position, velocity, thrust, nose } = lookout.helm;
  const { radius = DEFAULT_RADIUS } = goal;
  const offset = between(position, goal.position);
  const line = directionOf(offset, nose);
  const sides = sidesToTry(lookout.helm, line, memory);
  memory.obstacle = NO_ENTITY;

  const probe = probeOf(lookout, radius);
  const sight = SIGHT + vec3.squaredLength(velocity) / thrust;
  const blocker = probe(line, clamp(vec3.length(offset) - radius / 2, 0, sight));
  if (!blocker) return;

  const size = Math.min(radiusOf(world, blocker.entity), 1e9);
  const berth =
    lookout.helm.radius +
    2 * lookout.margin +
    (thrust * lookout.helm.turnDelay * lookout.helm.turnDelay) / 8 +
    BERTH_SHARE * Math.min(size, vec3.length(offset));
  let shortest = Infinity;
  for (const side of sides) {
    const edge = findEdge(probe, {
      line,
      side,
      blocker,
      length: blocker.distance + 2 * size,
      berth,
    });
    if (!edge) continue;
    const way = vec3.length(edge) + vec3.distance(edge, offset);
    if (way >= shortest) continue;

    shortest = way;
    memory.obstacle = world.refer(blocker.entity);
    vec3.add(memory.detour, between(positionOf(world, blocker.entity), position), edge);
  }
}

/** Changing sides half way would have a ship dither, so it keeps to the one that it chose. */
function sidesToTry(
  { world, position }: Helm,
  line: ReadonlyVec3,
  memory: PilotMemory,
): ReadonlyVec3[] {
  const obstacle = world.resolve(memory.obstacle);
  if (obstacle === undefined) return ringAbout(line, SIDES);

  const detour = between(position, goalOn(world, obstacle, memory.detour).position);
  return [directionOf(across(detour, line), ringAbout(line, 1)[0])];
}

function probeOf({ helm, obstacles, margin, freeRadius }: Lookout, goalRadius: number): Probe {
  const { world, position: origin } = helm;
  const radius = Math.min(helm.radius + Math.min(margin / 2, goalRadius / 4), freeRadius);
  const smallest = LARGE * (helm.radius + margin);
  const filter = (body: Entity): boolean =>
    radiusOf(world, body) > smallest && obstacles.filter!(body);
  return (direction, maxDistance) =>
    sphereCast(world, { origin, direction, maxDistance, radius }, { ...obstacles, filter });
}
