import { expm1 } from '../../math/scalar';

/** Below this drag × time, a series is more exact than the closed form. */
const SLIGHT = 1e-4;

/**
 * The exact solution of dv/dt = a − drag·v over a span of time:
 * the new velocity is v·decay + a·coast, and the distance is v·coast + a·push.
 */
export class DragLaw {
  decay = NaN;
  coast = NaN;
  push = NaN;

  private drag = NaN;
  private seconds = NaN;

  /** Bodies in a row mostly share their drag, so the last answer is kept. */
  over(seconds: number, drag: number): this {
    if (drag !== this.drag || seconds !== this.seconds) {
      this.drag = drag;
      this.seconds = seconds;
      this.solve();
    }
    return this;
  }

  private solve(): void {
    const { drag, seconds } = this;
    const x = drag * seconds;
    if (x < SLIGHT) {
      this.push = seconds * seconds * (1 / 2 - x / 6 + (x * x) / 24);
      this.coast = seconds - drag * this.push;
    } else {
      this.coast = -expm1(-x) / drag;
      this.push = (seconds - this.coast) / drag;
    }
    this.decay = 1 - drag * this.coast;
  }
}
