import { TICK_SECONDS } from '../ecs';

/** After a stall the game slows down, rather than falling ever further behind. */
export const MAX_TICKS_PER_FRAME = 6;

/** Frame times that should add up to a whole tick can fall short by a rounding error. */
const ROUNDING = 1e-9;

/** Turns frames of any length into whole ticks. The caller brings the clock. */
export class FixedStep {
  private ticksOwed = 0;

  /** How many ticks are due after a frame this long. */
  advance(seconds: number, maxTicks = MAX_TICKS_PER_FRAME): number {
    this.ticksOwed += seconds / TICK_SECONDS;
    const due = Math.floor(this.ticksOwed + ROUNDING);
    this.ticksOwed = Math.max(0, this.ticksOwed - due);
    return Math.min(due, maxTicks);
  }

  /** From 0 to 1: how far the frame stands between the last two ticks. */
  get blend(): number {
    return this.ticksOwed;
  }
}
