/** Longer than the gap between two presses of someone who is still firing. */
const QUIET_SECONDS = 0.8;

/** Presses go unseen while the page stalls, so a long frame counts as no more than this. */
const MAX_FRAME_SECONDS = 0.2;

/** Keeps input that was meant for the ship from a screen, until the player has let go. */
export class InputGuard {
  private secondsLeft = 0;

  get isUp(): boolean {
    return this.secondsLeft > 0;
  }

  raise(): void {
    this.secondsLeft = QUIET_SECONDS;
  }

  lower(): void {
    this.secondsLeft = 0;
  }

  /** True if the press is to be ignored, in which case the wait starts again. */
  blocksPress(): boolean {
    if (this.isUp) this.raise();
    return this.isUp;
  }

  advance(seconds: number, isAnyHeld: boolean): void {
    if (isAnyHeld) this.blocksPress();
    else this.secondsLeft -= Math.min(seconds, MAX_FRAME_SECONDS);
  }
}
