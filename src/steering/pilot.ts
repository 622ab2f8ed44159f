/**
 * The two things that a pilot can be asked for: a place, or a velocity. Ask for one each tick.
 * With `memory`, it flies round what is in the way.
 */
import { TICK_SECONDS } from '../ecs';
import { rotate } from '../math/rotation';
import { vec3, ZERO } from '../math/vector';
import type { ReadonlyVec3 } from '../math/vector';
import { courseTo } from './arrive';
import { turnTo } from './attitude';
import { byWayOfDetour, chooseDetour } from './avoidance/detour';
import { chooseDodge } from './avoidance/dodge';
import { shifted, shiftIntoOpen } from './avoidance/goal-shift';
import { isTimeToLook, lookAround } from './avoidance/lookout';
import { dodgeAt, planAt, planTo } from './avoidance/plan';
import { burnFor, engineBurn } from './burn';
import { courseAt } from './course';
import type { Course } from './course';
import type { Destination, Manner } from './goal';
import { inBodyAxes } from './helm';
import type { Helm } from './helm';
import { RATE_MOTOR_DELAY } from './input-limits';
import { displacement } from './kinematics';
import { clampToRange } from './limits';
import type { PilotMemory } from './memory';
import { facingFor } from './nose';
import { push } from './thrust';

export function flyTo(helm: Helm, goal: Destination, memory?: PilotMemory): void {
  if (!memory) return follow(helm, courseTo(helm, helm, goal), goal);

  const lookout = isTimeToLook(helm) ? lookAround(helm, goal.ignore) : undefined;
  if (lookout) vec3.copy(memory.goalShift, shiftIntoOpen(lookout, goal));
  const open = shifted(withAcceleration(helm, goal, memory), memory.goalShift);
  if (lookout) chooseDetour(lookout, open, memory);
  const leg = byWayOfDetour(helm, open, memory);
  if (lookout) chooseDodge(lookout, planTo(helm, leg), memory);

  if (memory.isDodging) dodge(helm, memory);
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

  if (memory?.isDodging) dodge(helm, memory);
  else follow(helm, courseAt(helm, helm, wish.velocity), wish);
}

function dodge(helm: Helm, { dodgeVelocity }: PilotMemory): void {
  follow(helm, dodgeAt(helm, dodgeVelocity)(helm, 0, TICK_SECONDS), {});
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
  if (range.max[1] >= range.max[0] && range.min[0] <= -range.max[0]) return { ...course, velocity };

  // Direct-rate motors: the velocity follows the nose at once, so the nose must point the way.
  const response = RATE_MOTOR_DELAY;
  return {
    ...course,
    velocity,
    speedResponse: response,
    driftResponse: response,
    patience: Number.MAX_VALUE,
  };
}

/** Adds how the goal is seen to accelerate, for the ship to do the same. */
function withAcceleration(
  helm: Helm,
  goal: Destination,
  { goalVelocity }: PilotMemory,
): Destination {
  const acceleration = displacement(goalVelocity, goal.velocity ?? ZERO);
  vec3.copy(goalVelocity, goal.velocity ?? ZERO);
  const size = vec3.length(vec3.scale(acceleration, acceleration, 1 / TICK_SECONDS));

  // A change that the ship could not nearly follow is a jump to another goal, or a collision.
  return size > 0 && size < 2 * helm.thrust ? { acceleration, ...goal } : goal;
}
