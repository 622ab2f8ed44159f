import { FixedStep, MAX_TICKS_PER_FRAME } from '../simulation/fixed-step';

/** Decides how many ticks each frame runs. */
export class Clock {
  paused = false;
  /** Simulated seconds to a real one. */
  speed = 1;
  /** From 0 to 1: how far the frame stands between the last two ticks. */
  blend = 1;

  private readonly fixedStep = new FixedStep();
  private stepsAsked = 0;

  /** `isHeld` says when something besides `paused` stops time, as an open menu does. */
  constructor(private readonly isHeld: () => boolean) {}

  get isRunning(): boolean {
    return !this.paused && !this.isHeld();
  }

  /** True if ticks come slower than life, or one step at a time. */
  get isSlowed(): boolean {
    return this.paused || this.speed < 1;
  }

  /** Runs one tick in the next frame, while paused. */
  step(): void {
    this.stepsAsked++;
  }

  /** The ticks due after a frame this long. Time that passes in a pause is never made up. */
  advance(seconds: number): number {
    const steps = this.isHeld() ? 0 : this.stepsAsked;
    this.stepsAsked = 0;
    if (!this.isRunning) {
      if (steps > 0) this.blend = 1;
      return steps;
    }

    const maxTicks = MAX_TICKS_PER_FRAME * Math.ceil(this.speed);
    const ticks = this.fixedStep.advance(seconds * this.speed, maxTicks);
    this.blend = this.fixedStep.blend;
    return ticks;
  }
}
