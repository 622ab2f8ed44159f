import { TICK_SECONDS } from '../ecs';
import { CENTERED, shapeStick } from './stick';
import type { Deflection } from './stick';

/** A flick of the wrist is full deflection. */
const PIXELS_TO_FULL = 160;

/** Long enough to hold a turn between strokes, short enough to stop where the hand stops. */
const RETURN_SECONDS = 0.25;

const KEPT_EACH_TICK = Math.exp(-TICK_SECONDS / RETURN_SECONDS);

/** A stick that the mouse pushes and a spring brings back to the centre. */
export class MouseStick {
  deflection = CENTERED;

  push(pixelsRight: number, pixelsDown: number): void {
    const [x, y] = this.deflection;
    this.deflection = shapeStick([
      x + pixelsRight / PIXELS_TO_FULL,
      y + pixelsDown / PIXELS_TO_FULL,
    ]);
  }

  /** This tick's deflection. It relaxes by the tick, so the frame rate does not change the feel. */
  take(): Deflection {
    const [x, y] = this.deflection;
    this.deflection = [x * KEPT_EACH_TICK, y * KEPT_EACH_TICK];
    return [x, y];
  }
}
