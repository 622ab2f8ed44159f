import type { Clock } from './clock';

/** What a frame may spend on time warp: half of it, at 60 frames a second. */
export const WARP_MILLISECONDS = 8;

/**
 * Runs the ticks that time warp adds to the `due` ones of a frame. What does not fit in the budget is
 * dropped, so a heavy level warps less and keeps its frame rate. A tick may end the warp.
 */
export function runWarpTicks(clock: Clock, due: number, tick: () => void): void {
  const deadline = performance.now() + WARP_MILLISECONDS;
  for (let done = 0; done < due * (clock.warp - 1); done++) {
    if (!clock.isRunning || performance.now() >= deadline) return;
    tick();
  }
}
