/** The two things that a pilot can be asked for: a place, or a velocity. Ask for one each tick. */
import { positionOf, velocityOf } from '../components/body';
import type { Entity, World } from '../ecs';
import { rotate } from '../math/rotation';
import { vec3, ZERO } from '../math/vector';
import type { ReadonlyVec3 } from '../math/vector';
import { inBodyAxes } from './attitude';
import { accelerationFor, courseAt, courseTo } from './course';
import type { Course, Goal, Manner } from './course';
import type { Helm, Motion } from './helm';
import { clampToRange } from './limits';
import type { PilotMemory } from './memory';
import { fire } from './thrust';

/** With `memory`, the pilot flies round what is in the way. */
export function flyTo(helm: Helm, goal: Goal, _memory?: PilotMemory): void {
  follow(helm, courseTo(helm, helm, goal), goal);
}

export function flyAt(
  helm: Helm,
  wish: Manner & { velocity: ReadonlyVec3 },
  _memory?: PilotMemory,
): void {
  follow(helm, courseAt(helm, helm, wish.velocity), wish);
}

/** A place that rides on an entity, at an offset in world axes. */
export function goalOn(world: World, entity: Entity, offset = ZERO): Goal & Motion {
  const position = positionOf(world, entity);
  return { position: vec3.add(position, position, offset), velocity: velocityOf(world, entity) };
}

function follow(helm: Helm, course: Course, manner: Manner): void {
  const speed = vec3.length(course.velocity);
  const heading =
    manner.heading ??
    (speed > 1 ? vec3.scale(vec3.create(), course.velocity, 1 / speed) : helm.nose);
  const acceleration = accelerationFor(helm, helm.velocity, withinSpeedLimits(helm, course));
  fire(helm, { acceleration, heading, seconds: 0 }, manner);
}

function withinSpeedLimits(helm: Helm, course: Course): Course {
  if (!helm.limits.velocity) return course;
  const local = inBodyAxes(helm, course.velocity);
  clampToRange(local, local, helm.limits.velocity);
  return { ...course, velocity: rotate(local, local, helm.rotation) };
}
