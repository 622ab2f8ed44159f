/** What a pilot can be asked for: a place, or a velocity. Ask for one each tick. */
import { noseOf, toWorld } from '../components/body';
import type { EntityOrRef } from '../ecs';
import { copyOf, displacement, lengthOf, rotated, scaled } from '../math/algebra';
import { UP, ZERO, type ReadonlyVec3 } from '../math/vector';
import { pointAxis } from './attitude';
import {
  byWayOfDetour,
  chooseDetour,
  shifted,
  shiftIntoOpen,
  withRunOut,
} from './avoidance/detour';
import { chooseDodge } from './avoidance/dodge';
import { dodgeAt, planTo, type Plan } from './avoidance/prediction';
import { isTimeToSense, senseSurroundings, type PilotMemory } from './avoidance/surroundings';
import { byOneWayThrust, withinTurns } from './fixed-axes';
import { pointOn, type Destination, type SteeringOptions } from './goal';
import { arrive, matchVelocity, spiralOut, type Guidance } from './guidance';
import { inBodyAxes, type Helm } from './helm';
import { clampToRange, RATE_MOTOR_DELAY } from './limits';
import { burnFor, engineBurn, facingFor, push } from './thrust';
import { takeUpSlack } from './towing';

/** Stops at a goal, or flies through it. With `memory`, it avoids obstacles. Call it each tick. */
export function flyTo(helm: Helm, goal: Destination, memory?: PilotMemory): void {
  const climb = spiralOut(helm, goal);
  if (climb) return follow(helm, climb, {});
  if (!memory) return follow(helm, arrive(helm, helm, byOneWayThrust(helm, goal)), goal);

  const surroundings = isTimeToSense(helm) ? senseSurroundings(helm, goal.ignore) : undefined;
  if (surroundings) memory.goalShift = shiftIntoOpen(surroundings, goal);
  const reachable = shifted(withAcceleration(helm, goal, memory), copyOf(memory.goalShift));
  if (surroundings) chooseDetour(surroundings, reachable, memory);
  const leg = withRunOut(helm, byOneWayThrust(helm, byWayOfDetour(helm, reachable, memory)));
  if (surroundings) chooseDodge(surroundings, planTo(helm, leg), memory);

  if (memory.isDodging) dodge(helm, memory);
  else follow(helm, arrive(helm, helm, leg), leg);
}

/** Holds a velocity, in world axes. With `memory`, it dodges obstacles. Call it each tick. */
export function flyAt(
  helm: Helm,
  request: SteeringOptions & { velocity: ReadonlyVec3 },
  memory?: PilotMemory,
): void {
  if (memory && isTimeToSense(helm)) {
    const plan: Plan = (ship) => matchVelocity(helm, ship, request.velocity);
    chooseDodge(senseSurroundings(helm, request.ignore), plan, memory);
  }

  if (memory?.isDodging) dodge(helm, memory);
  else follow(helm, matchVelocity(helm, helm, request.velocity), request);
}

/** Holds a place in the leader's axes, the same way up as the leader. */
export function keepFormation(
  helm: Helm,
  leader: EntityOrRef,
  offset: ReadonlyVec3,
  memory: PilotMemory,
): void {
  const { world, radius } = helm;
  const up = toWorld(world, leader, UP);
  const heading = noseOf(world, leader);
  flyTo(helm, { ...pointOn(world, leader, offset), radius, up, heading }, memory);
}

function dodge(helm: Helm, memory: PilotMemory): void {
  const dodgeVelocity = copyOf(memory.dodgeVelocity);
  follow(helm, dodgeAt(helm, dodgeVelocity)(helm, 0, helm.step), {});
}

function follow(
  helm: Helm,
  guidance: Guidance,
  { facing, heading, up, spin }: SteeringOptions,
): void {
  if (heading) guidance.heading = heading;
  takeUpSlack(helm, guidance);
  keepToSpeedLimits(helm, guidance);
  const burn = burnFor(helm, helm.velocity, guidance, helm.step);
  const steerable = withinTurns(helm, burn);
  pointAxis(helm, facing ? 0 : helm.mainAxis, {
    facing: facing ?? facingFor(helm, steerable, guidance),
    up,
    spin,
  });

  const force = inBodyAxes(helm, burn);
  if (!facing) force[helm.mainAxis] = engineBurn(helm, helm, steerable, guidance);
  push(helm, scaled(force, helm.mass));
}

function keepToSpeedLimits(helm: Helm, guidance: Guidance): void {
  const range = helm.limits.velocity;
  if (!range) return;

  const allowed = clampToRange(inBodyAxes(helm, guidance.desiredVelocity), range);
  guidance.desiredVelocity = rotated(allowed, helm.rotation);
  const ahead = range.max[helm.mainAxis];
  const across = range.max[(helm.mainAxis + 1) % 3];
  if (across >= ahead && range.min[helm.mainAxis] <= -ahead) return;

  // Direct-rate motors: the velocity follows the nose at once, so the nose must point the way.
  guidance.speedResponse = guidance.driftResponse = RATE_MOTOR_DELAY;
  guidance.turnBudget = Number.MAX_VALUE;
}

/** Adds how the goal is seen to accelerate, for the ship to do the same. */
function withAcceleration(helm: Helm, goal: Destination, memory: PilotMemory): Destination {
  const { velocity = ZERO } = goal;
  const acceleration = scaled(displacement(copyOf(memory.goalVelocity), velocity), 1 / helm.step);
  memory.goalVelocity = velocity;
  const size = lengthOf(acceleration);

  // A change that the ship could not nearly follow is a jump to another goal, or a collision.
  return size > 0 && size < 2 * helm.thrust + lengthOf(helm.gravity)
    ? { acceleration, ...goal }
    : goal;
}
