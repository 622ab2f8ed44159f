/** How dangerous a plan is, as the seconds that a pilot would give up to be rid of the danger. */
import { clamp } from '../../math/scalar';
import { vec3, ZERO } from '../../math/vector';
import type { ReadonlyVec3 } from '../../math/vector';
import { turnTime } from '../handling';
import { firstEncounter } from './encounter';
import { forecast } from './forecast';

import type { Lookout } from './lookout';
import type { Plan } from './plan';

/** Seconds that a pilot looks ahead, besides the time to turn: enough to step aside, or to stop. */
const MIN_SIGHT = 2.5;
const MAX_SIGHT = 12;
/** At a steady speed, the stopping distance takes half of the time to stop. This leaves a little over. */
const STOPPING_SHARE = 0.6;
/** A crash outweighs any detour, and a close shave only a small one. Both grow with the speed. */
const CRASH_COST = 10;
const CRASH_SPEED = 10;
const SHAVE_COST = 0.05;
const MAX_SHAVE_SPEED = 30;
/** Seconds. What is sooner than this is not much worse. */
const IMMINENT = 0.5;

export interface Risk {
  readonly cost: number;
  /** Of the first body that comes too close. */
  readonly threatVelocity: ReadonlyVec3;
}

export function horizonOf({ helm }: Lookout): number {
  const speed = vec3.length(helm.velocity);
  const stopping = (STOPPING_SHARE * speed) / (helm.thrust + helm.drag * speed);
  const turning = turnTime(helm, helm.hasReverse ? Math.PI / 2 : Math.PI);
  return Math.min(turning, MAX_SIGHT) + clamp(stopping, MIN_SIGHT, MAX_SIGHT);
}

/** Stops counting once the cost is past `budget`. */
export function riskOf(lookout: Lookout, plan: Plan, budget = Infinity): Risk {
  const { helm, margin, freeRadius } = lookout;
  const horizon = horizonOf(lookout);
  let cost = 0;
  let threatVelocity: ReadonlyVec3 | undefined;
  for (const stretch of forecast(helm, plan, horizon)) {
    // The further ahead, the wider the berth, as the forecast is less sure. A goal may be snug.
    const doubt = (margin * stretch.start) / horizon;
    const roomy = Math.min(helm.radius + margin / 2, freeRadius) + doubt;
    const shave = firstEncounter(
      lookout,
      stretch,
      Math.min(roomy, helm.radius + stretch.toStop / 2),
    );
    if (!shave) continue;

    threatVelocity ??= shave.velocity;
    cost += (SHAVE_COST * Math.min(shave.closing, MAX_SHAVE_SPEED)) / (shave.time + IMMINENT);
    const crash = firstEncounter(lookout, stretch, Math.min(helm.radius, freeRadius));
    if (crash) cost += (CRASH_COST * (CRASH_SPEED + crash.closing)) / (crash.time + IMMINENT);
    if (crash || cost > budget) break;
  }
  return { cost, threatVelocity: threatVelocity ?? ZERO };
}
