import { vec3 } from '../../math/vector';

/** Rapier caps speed at 400 length units a second. This leaves room for what a step adds. */
const TOP_SPEED = 100;

/**
 * The moving, scaled axes in which Rapier sees some bodies. They keep its 32-bit numbers small, so
 * it does the same anywhere and at any speed.
 */
export class Frame {
  readonly origin = vec3.create();
  readonly velocity = vec3.create();
  /** Rapier's seconds to one of ours. */
  timeScale = 1;
  /** The mass that Rapier calls 1. */
  massUnit = 1;
  /** The length that Rapier's tolerances go by. */
  lengthUnit = 1;
  /** Goes up when bodies' numbers in the frame change though the bodies have not moved. */
  revision = 0;

  /** Rapier's tolerances suit bodies of about a metre, and hold up well for larger ones. */
  fitLength(smallestReach: number): void {
    this.lengthUnit = Math.max(Math.min(2 * smallestReach, 1), smallestReach / 20);
  }

  /** Slows time by a power of two, which costs no digits. */
  fitSpeed(fastest: number): void {
    let timeScale = 1;
    while (fastest > TOP_SPEED * this.lengthUnit * timeScale) timeScale *= 2;
    if (timeScale !== this.timeScale) this.revision++;
    this.timeScale = timeScale;
  }
}
