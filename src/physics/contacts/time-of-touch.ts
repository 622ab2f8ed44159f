import { TICK_SECONDS } from '../../ecs';
import { Encounter } from './encounter';
import type { Pair } from './pair';

/** Keeps a pair with absurd numbers from stalling the tick. */
const SHORTEST_STEP = 1e-5 * TICK_SECONDS;
/** Enough to halve a tick down to its last bit. */
const MAX_HALVINGS = 52;

const encounter = new Encounter();

/**
 * The time within the tick, from `now` on, at which a pair next hits; Infinity if it does not.
 * This is conservative advancement: each step is as long as the gap allows at the greatest speed.
 */
export function timeOfTouch(pair: Pair, now: number): number {
  let time = now;
  let lastApart = NaN;
  for (;;) {
    const { distance, isHit, isClear, step } = encounter.measure(pair, time);
    const hasOvershot = lastApart < time && distance < 0;
    if (hasOvershot) return goBackToTouch(pair, lastApart, time);
    if (isHit) return time;
    if (isClear || !(time < TICK_SECONDS)) return Infinity;

    lastApart = distance > pair.tolerance ? time : NaN;
    time = Math.min(time + Math.max(step, SHORTEST_STEP), TICK_SECONDS);
  }
}

function goBackToTouch(pair: Pair, apart: number, overlapping: number): number {
  for (let count = 0; count < MAX_HALVINGS; count++) {
    const time = (apart + overlapping) / 2;
    const { distance } = encounter.measure(pair, time);
    if (distance > 0 && distance <= pair.tolerance) return time;
    if (distance > 0) apart = time;
    else overlapping = time;
  }
  return overlapping;
}
