/** Missing whatever the next few seconds would hit, by trying other velocities in its place. */
import { vec3 } from '../../math/vector';
import type { ReadonlyVec3 } from '../../math/vector';
import { burnFor } from '../burn';
import type { Helm } from '../helm';
import { directionOf, displacement, pointAlong, ringAbout } from '../kinematics';
import type { PilotMemory } from '../memory';
import { timeToPush } from '../nose';
import { velocityAfter } from './forecast';
import type { Lookout } from './lookout';
import { dodgeAt } from './plan';
import type { Plan } from './plan';
import { horizonOf, riskOf } from './risk';

/** Costs are in seconds lost. This is the cost of leaving the course at all. */
const DODGE_COST = 0.1;
/** Slowing without stepping aside costs extra, or a ship would wait behind a rock for ever. */
const WAITING_COST = 0.15;
/** For each second of turning, so that a dodge along the nose is preferred. */
const TURN_COST = 0.2;
/** The dodge in hand costs less than a new one, so that a pilot does not dither. */
const LOYALTY = DODGE_COST / 2;
/** How far to step aside, as shares of the change of speed that the horizon allows. */
const SIDESTEPS = [1 / 48, 1 / 16, 1 / 5];
const SIDES = 6;
/** Seconds of the plan that a dodge carries out, so that the ship presses on while it dodges. */
const PROGRESS_TIME = 1;

interface Option {
  readonly velocity: ReadonlyVec3;
  readonly cost: number;
}

export function chooseDodge(lookout: Lookout, plan: Plan, memory: PilotMemory): void {
  const risk = riskOf(lookout, plan);
  const options =
    risk.cost > DODGE_COST ? optionsFor(lookout, plan, risk.threatVelocity, memory) : [];

  let leastCost = risk.cost;
  memory.isDodging = false;
  for (const { velocity, cost } of options) {
    if (cost >= leastCost) break;
    const total = cost + riskOf(lookout, dodgeAt(lookout.helm, velocity), leastCost - cost).cost;
    if (total >= leastCost) continue;

    leastCost = total;
    memory.isDodging = true;
    vec3.copy(memory.dodgeVelocity, velocity);
  }
}

/** Four speeds from pressing on to stopping, each with steps to every side; the cheapest first. */
function optionsFor(
  lookout: Lookout,
  plan: Plan,
  threatVelocity: ReadonlyVec3,
  memory: PilotMemory,
): Option[] {
  const { helm } = lookout;
  const burn = burnFor(helm, helm.velocity, plan(helm, 0, PROGRESS_TIME), PROGRESS_TIME);
  const onward = velocityAfter(helm, helm.velocity, burn, PROGRESS_TIME);
  const option = (velocity: ReadonlyVec3, extra = 0): Option => ({
    velocity,
    cost: extra + costOf(helm, velocity, onward),
  });

  // A ship that should be braking must not dodge by keeping its speed.
  const passing = (velocity: ReadonlyVec3): number => vec3.distance(velocity, threatVelocity);
  const steady = passing(helm.velocity) < passing(onward) ? helm.velocity : onward;
  const slower = vec3.lerp(vec3.create(), steady, threatVelocity, 0.5);
  const sides = ringAbout(
    directionOf(displacement(threatVelocity, onward), helm.nose),
    SIDES,
    helm.nose,
  );
  const reach = helm.thrust * horizonOf(lookout);
  const options = [...new Set([onward, steady, slower, threatVelocity])].flatMap((velocity) => [
    option(velocity, velocity === onward ? 0 : WAITING_COST + TURN_COST * helm.turnDelay),
    ...SIDESTEPS.flatMap((share) =>
      sides.map((side) => option(pointAlong(velocity, side, share * reach))),
    ),
  ]);
  if (memory.isDodging) options.push(option(vec3.clone(memory.dodgeVelocity), -LOYALTY));
  return options.sort((a, b) => a.cost - b.cost);
}

function costOf(helm: Helm, velocity: ReadonlyVec3, onward: ReadonlyVec3): number {
  const burn = pointAlong(helm.hover, displacement(helm.velocity, velocity), 1 / PROGRESS_TIME);
  const turning = timeToPush(helm, directionOf(burn, helm.nose));
  return DODGE_COST + vec3.distance(velocity, onward) / helm.thrust + TURN_COST * turning;
}
