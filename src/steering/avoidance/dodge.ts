/** Collision avoidance: if the predicted path hits something, samples other velocities for a safer one. */
import { copyOf, directionOf, displacement, distanceBetween } from '../../math/algebra';
import { lengthOf, pointAlong, pointBetween } from '../../math/algebra';
import { clamp } from '../../math/scalar';
import type { ReadonlyVec3 } from '../../math/vector';
import { CREEP_SPEED } from '../guidance';
import { isInCrowd, turnTime, type Helm } from '../helm';
import { ringAbout } from '../kinematics';
import { burnFor, timeToPush } from '../thrust';
import { firstImpact, threatsAlong, type Threat } from './impacts';
import { dodgeAt, predictPath, velocityAfter, type Plan, type Segment } from './prediction';
import type { PilotMemory, Surroundings } from './surroundings';

/** Costs are in seconds lost. This is the cost of leaving the plan at all. */
const DODGE_COST = 0.1;
/** Slowing without stepping aside costs extra, or a ship would wait behind a rock for ever. */
const WAITING_COST = 0.15;
/** For each second of turning, so that a dodge along the thrust axis is preferred. */
const TURN_COST = 0.2;
/** The dodge in hand costs less than a new one, so that a pilot does not dither. */
const HYSTERESIS = DODGE_COST / 2;
/** How far to step aside, as shares of the change of speed that the horizon allows. */
const SIDESTEPS = [1 / 48, 1 / 16, 1 / 5];
const SIDES = 6;
/** Seconds of the plan that a dodge carries out, so that the ship presses on while it dodges. */
const PROGRESS_TIME = 1;

interface Candidate {
  readonly velocity: ReadonlyVec3;
  readonly cost: number;
}

export function chooseDodge(surroundings: Surroundings, plan: Plan, memory: PilotMemory): void {
  const { helm } = surroundings;
  const risk = riskOf(surroundings, pathOf(helm, plan));
  const isRisky = risk.cost > DODGE_COST;
  if (isRisky && isInCrowd(helm) && isDodgeStillGood(surroundings, risk.threats[0], memory)) return;

  const candidates = isRisky ? candidatesFor(helm, plan, risk.threats[0].velocity, memory) : [];
  const balls = risk.threats.filter(({ isBall }) => isBall);
  let leastCost = risk.cost;
  memory.isDodging = false;
  for (const { velocity, cost } of candidates) {
    if (cost >= leastCost) break;
    const path = pathOf(helm, dodgeAt(helm, velocity));
    const budget = leastCost - cost;
    // Most fail for a body that is known already, which spares a search.
    if (balls.length > 0 && riskAmong(surroundings, path, () => balls, budget).cost >= budget)
      continue;

    const { cost: danger, threats } = riskOf(surroundings, path, budget);
    balls.push(...threats.filter(({ isBall }) => isBall));
    const total = cost + danger;
    if (total >= leastCost) continue;

    leastCost = total;
    memory.isDodging = true;
    memory.dodgeVelocity = velocity;
  }
}

/** One that only waits for the threat could go on for ever. */
function isDodgeStillGood(
  surroundings: Surroundings,
  threat: Threat,
  memory: PilotMemory,
): boolean {
  const velocity = copyOf(memory.dodgeVelocity);
  if (!memory.isDodging || distanceBetween(velocity, threat.velocity) < CREEP_SPEED) return false;
  const { helm } = surroundings;
  return riskOf(surroundings, pathOf(helm, dodgeAt(helm, velocity)), 0).cost === 0;
}

/** Four speeds from pressing on to stopping, each with steps to every side; the cheapest first. */
function candidatesFor(
  helm: Helm,
  plan: Plan,
  threatVelocity: ReadonlyVec3,
  memory: PilotMemory,
): Candidate[] {
  const burn = burnFor(helm, helm.velocity, plan(helm, 0, PROGRESS_TIME), PROGRESS_TIME);
  const onward = velocityAfter(helm, helm.velocity, burn, PROGRESS_TIME);
  const candidate = (velocity: ReadonlyVec3, extra = 0): Candidate => ({
    velocity,
    cost: extra + costOf(helm, velocity, onward),
  });

  // A ship that should be braking must not dodge by keeping its speed.
  const passing = (velocity: ReadonlyVec3): number => distanceBetween(velocity, threatVelocity);
  const steady = passing(helm.velocity) < passing(onward) ? helm.velocity : onward;
  const slower = pointBetween(steady, threatVelocity, 0.5);
  const sides = ringAbout(
    directionOf(displacement(threatVelocity, onward), helm.axis),
    SIDES,
    helm.axis,
  );
  const deltaV = helm.thrust * horizonOf(helm);
  const candidates: Candidate[] = [];
  for (const velocity of new Set([onward, steady, slower, threatVelocity])) {
    const waiting = velocity === onward ? 0 : WAITING_COST + TURN_COST * helm.turnDelay;
    candidates.push(candidate(velocity, waiting));
    for (const share of SIDESTEPS) {
      for (const side of sides)
        candidates.push(candidate(pointAlong(velocity, side, share * deltaV)));
    }
  }
  if (memory.isDodging) candidates.push(candidate(copyOf(memory.dodgeVelocity), -HYSTERESIS));
  return candidates.sort((a, b) => a.cost - b.cost);
}

function costOf(helm: Helm, velocity: ReadonlyVec3, onward: ReadonlyVec3): number {
  const burn = pointAlong(helm.hover, displacement(helm.velocity, velocity), 1 / PROGRESS_TIME);
  const turning = timeToPush(helm, directionOf(burn, helm.axis));
  return DODGE_COST + distanceBetween(velocity, onward) / helm.thrust + TURN_COST * turning;
}

// How dangerous a plan is, as the seconds that a pilot would give up to be rid of the danger

/** Seconds that a pilot looks ahead, besides the time to turn: enough to step aside, or to stop. */
const MIN_HORIZON = 2.5;
const MAX_HORIZON = 12;
/** At a steady speed, the stopping distance takes half of the time to stop. This leaves a little over. */
const STOPPING_SHARE = 0.6;
/** A crash outweighs any detour, and a near miss only a small one. Both grow with the speed. */
const CRASH_COST = 10;
const CRASH_SPEED = 10;
const NEAR_MISS_COST = 0.05;
const MAX_NEAR_MISS_SPEED = 30;
/** Seconds. What is sooner than this is not much worse. */
const IMMINENT = 0.5;

interface Risk {
  readonly cost: number;
  /** The bodies that come too close, in that order. */
  readonly threats: readonly Threat[];
}

function horizonOf(helm: Helm): number {
  const speed = lengthOf(helm.velocity);
  const stopping = (STOPPING_SHARE * speed) / (helm.thrust + helm.drag * speed);
  const turning = turnTime(helm, helm.hasReverse ? Math.PI / 2 : Math.PI);
  return Math.min(turning, MAX_HORIZON) + clamp(stopping, MIN_HORIZON, MAX_HORIZON);
}

function pathOf(helm: Helm, plan: Plan): Segment[] {
  return predictPath(helm, plan, horizonOf(helm));
}

function riskOf(surroundings: Surroundings, path: Segment[], budget = Infinity): Risk {
  const { helm, margin } = surroundings;
  const threats = threatsAlong(surroundings, path, helm.radius + 1.5 * margin);
  return riskAmong(surroundings, path, (segment) => threats[segment], budget);
}

/** Stops counting once the cost is past `budget`. */
function riskAmong(
  { helm, margin, freeRadius }: Surroundings,
  path: Segment[],
  threatsTo: (segment: number) => readonly Threat[],
  budget: number,
): Risk {
  const horizon = horizonOf(helm);
  let cost = 0;
  const threats: Threat[] = [];
  for (let index = 0; index < path.length; index++) {
    const segment = path[index];
    // The further ahead, the more clearance, as the prediction is less sure. A goal may be snug.
    const uncertainty = (margin * segment.start) / horizon;
    const roomy = Math.min(helm.radius + margin / 2, freeRadius) + uncertainty;
    const snug = helm.radius + segment.toStop / 2;
    const nearMiss = firstImpact(threatsTo(index), segment, Math.min(roomy, snug));
    if (!nearMiss) continue;

    if (!threats.includes(nearMiss.threat)) threats.push(nearMiss.threat);
    cost +=
      (NEAR_MISS_COST * Math.min(nearMiss.closing, MAX_NEAR_MISS_SPEED)) /
      (nearMiss.time + IMMINENT);
    const crash = firstImpact(threatsTo(index), segment, Math.min(helm.radius, freeRadius));
    if (crash) cost += (CRASH_COST * (CRASH_SPEED + crash.closing)) / (crash.time + IMMINENT);
    if (crash || cost > budget) break;
  }
  return { cost, threats };
}
