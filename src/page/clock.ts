import { TICK_SECONDS } from '../ecs';

/** After a stall the game slows down, rather than falling ever further behind. */
export const MAX_TICKS_PER_FRAME = 6;

/** Frame times that should add up to a whole tick can fall short by a rounding error. */
const ROUNDING = 1e-9;

/** Decides how many ticks each frame runs. */
export class Clock {
  /** Stops time until it is set back. */
  paused = false;
  /** Simulated seconds to a real one. */
  speed = 1;
  /** Runs this many ticks for each one that is due, as far as the frame has time. */
  warp = 1;
  /** From 0 to 1: how far the frame stands between the last two ticks. */
  blend = 1;

  /** @internal A `Driver` keeps the time, and nothing here stops it. */
  isDriven = false;

  private ticksOwed = 0;
  private stepsAsked = 0;

  /** `isHeld` says when something besides `paused` stops time, as an open menu does. */
  constructor(private readonly isHeld: () => boolean) {}

  /** False in a pause, a menu or a hidden tab. */
  get isRunning(): boolean {
    return this.isDriven ? !document.hidden : !this.paused && !this.isHeld();
  }

  /** True if ticks come slower than life, or one step at a time. */
  get isSlowed(): boolean {
    return this.paused || this.speed < 1;
  }

  /** Runs one tick in the next frame, while paused. */
  step(): void {
    this.stepsAsked++;
  }

  /** @internal The ticks due after a frame this long. Time that passes in a pause is never made up. */
  advance(seconds: number): number {
    const steps = this.isHeld() ? 0 : this.stepsAsked;
    this.stepsAsked = 0;
    if (!this.isRunning) {
      if (steps > 0) this.blend = 1;
      return steps;
    }

    this.ticksOwed += (seconds * this.speed) / TICK_SECONDS;
    const due = Math.floor(this.ticksOwed + ROUNDING);
    this.blend = this.ticksOwed = Math.max(0, this.ticksOwed - due);
    return Math.min(due, MAX_TICKS_PER_FRAME * Math.ceil(this.speed));
  }
}

/** Short enough that the page still answers and the progress bar moves. */
const SLICE_MILLISECONDS = 40;

/** Calls `step` this many times, giving the browser a turn every so often. */
export async function inSlices(
  count: number,
  step: () => void,
  onProgress: (fraction: number) => void,
): Promise<void> {
  let sliceStart = performance.now();
  for (let done = 0; done < count; done++) {
    step();
    if (performance.now() - sliceStart < SLICE_MILLISECONDS) continue;
    onProgress(done / count);
    await new Promise((resolve) => setTimeout(resolve));
    sliceStart = performance.now();
  }
}
