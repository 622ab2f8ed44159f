/** Tells what the player meant by moving a joystick or the mouse. */
import type { JoystickReading } from '../../input/joystick';

export interface Captured {
  readonly control: string;
  /** If the control is a direction of a joystick's axis. */
  readonly axis?: { readonly name: string; readonly isLever: boolean };
}

/** Of an axis's range of 2. Less is jitter, or the wobble of another axis of the same stick. */
const DELIBERATE_TRAVEL = 0.5;

/** An axis that rests beyond this is a throttle or a pedal. */
const AT_AN_END = 0.8;

/** Watches for a change, since throttles, pedals and switches need not rest at zero. */
export class JoystickCapture {
  private readonly rests = new Map<string, number>();
  private pressed: ReadonlySet<string>;

  constructor(start: JoystickReading) {
    this.pressed = start.pressed;
    this.movedAxis(start);
  }

  next(reading: JoystickReading): Captured | undefined {
    const control = [...reading.pressed].find((each) => !this.pressed.has(each));
    this.pressed = reading.pressed;
    return control ? { control } : this.movedAxis(reading);
  }

  private movedAxis({ axes }: JoystickReading): Captured | undefined {
    let furthest = DELIBERATE_TRAVEL;
    let captured: Captured | undefined;
    for (const [name, value] of axes) {
      const rest = this.rests.get(name) ?? value;
      this.rests.set(name, rest);
      const isLever = Math.abs(rest) > AT_AN_END;
      const travel = value - rest;
      // A stick that springs back to the centre has not been pushed.
      const isPush = isLever || Math.sign(travel) * value > DELIBERATE_TRAVEL;
      if (!isPush || Math.abs(travel) <= furthest) continue;
      furthest = Math.abs(travel);
      captured = { control: name + (travel > 0 ? '+' : '-'), axis: { name, isLever } };
    }
    return captured;
  }
}

const DRAG_PIXELS = 30;

/** The direction of a drag, or nothing if it was too short to be more than a click. */
export function mouseMoveOf(right: number, down: number): string | undefined {
  if (Math.hypot(right, down) < DRAG_PIXELS) return undefined;
  if (Math.abs(right) > Math.abs(down)) return right > 0 ? 'MouseMoveRight' : 'MouseMoveLeft';
  return down > 0 ? 'MouseMoveDown' : 'MouseMoveUp';
}
