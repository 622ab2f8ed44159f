/**
 * The two things that a pilot can be asked for: a place, or a velocity. Ask for one each tick.
 * With `memory`, it flies round what is in the way.
 */
import { TICK_SECONDS } from '../ecs';
import { rotate } from '../math/rotation';
import { vec3, ZERO } from '../math/vector';
import type { ReadonlyVec3 } from '../math/vector';
import { inBodyAxes, turnTo } from './attitude';
import { chooseDodge } from './avoidance/dodge';
import { planAt, planTo } from './avoidance/forecast';
import { isTimeToLook, lookAround } from './avoidance/lookout';
import { chooseRoute, onRoute } from './avoidance/route';
import { burnFor, engineBurn } from './burn';
import { courseAt, courseTo } from './course';
import type { Course } from './course';
import type { Goal, Manner } from './goal';
import type { Helm } from './helm';
import { between } from './kinematics';
import { clampToRange } from './limits';
import type { PilotMemory } from './memory';
import { facingFor } from './nose';
import { push } from './thrust';

export function flyTo(helm: Helm, goal: Goal, memory?: PilotMemory): void {
  if (!memory) return follow(helm, courseTo(helm, helm, goal), goal);

  const watched = { acceleration: watchAcceleration(helm, goal, memory), ...goal };
  const lookout = isTimeToLook(helm) ? lookAround(helm, goal.ignore) : undefined;
  if (lookout) chooseRoute(lookout, watched, memory);
  const leg = onRoute(helm, watched, memory);
  if (lookout) chooseDodge(lookout, planTo(helm, leg), memory);

  if (memory.isDodging) follow(helm, courseAt(helm, helm, memory.dodgeVelocity, 0), {});
  else follow(helm, courseTo(helm, helm, leg), leg);
}

export function flyAt(
  helm: Helm,
  wish: Manner & { velocity: ReadonlyVec3 },
  memory?: PilotMemory,
): void {
  if (memory && isTimeToLook(helm)) {
    chooseDodge(lookAround(helm, wish.ignore), planAt(helm, wish.velocity), memory);
  }

  if (memory?.isDodging) follow(helm, courseAt(helm, helm, memory.dodgeVelocity, 0), {});
  else follow(helm, courseAt(helm, helm, wish.velocity), wish);
}

function follow(helm: Helm, wanted: Course, { facing, heading, up, spin }: Manner): void {
  const course = withinSpeedLimits(helm, heading ? { ...wanted, heading } : wanted);
  const burn = burnFor(helm, helm.velocity, course);
  turnTo(helm, { facing: facing ?? facingFor(helm, burn, course), up, spin });

  const force = inBodyAxes(helm, burn);
  if (!facing) force[0] = engineBurn(helm, helm, burn, course);
  push(helm, vec3.scale(force, force, helm.mass));
}

function withinSpeedLimits(helm: Helm, course: Course): Course {
  const range = helm.limits.velocity;
  if (!range) return course;

  const velocity = inBodyAxes(helm, course.velocity);
  rotate(velocity, clampToRange(velocity, velocity, range), helm.rotation);
  const isSlowAstern = -range.min[0] < range.max[0];
  return { ...course, velocity, patience: isSlowAstern ? Number.MAX_VALUE : course.patience };
}

/** A change that the ship could not nearly follow is a jump to another goal, or a collision. */
function watchAcceleration(
  helm: Helm,
  { velocity = ZERO }: Goal,
  memory: PilotMemory,
): ReadonlyVec3 {
  const change = between(memory.goalVelocity, velocity);
  vec3.copy(memory.goalVelocity, velocity);
  vec3.scale(change, change, 1 / TICK_SECONDS);
  return vec3.length(change) < 2 * helm.thrust ? change : ZERO;
}
