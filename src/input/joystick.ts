/**
 * Devices without the standard mapping: joysticks, throttles, pedals and wheels. Nothing says what
 * their axes mean or where they rest, so their controls do nothing until the player binds them.
 */
import { DEFAULT_AXIS, type AxisSettings, type ControlSettings } from './settings';
import { pastDeadZone } from './stick';

export type JoystickState = Pick<Gamepad, 'id' | 'axes' | 'buttons'>;

export interface JoystickReading {
  /** From −1 to 1, as the device gives them. An axis is two controls: its name with + and -. */
  readonly axes: ReadonlyMap<string, number>;
  /** The buttons and the directions of hats that are held. */
  readonly pressed: ReadonlySet<string>;
}

/** A name is `Joystick:ID:N:PART`, where N tells devices with the same `id` apart. */
const NAME = /^Joystick:(.*):(\d+):(Axis|Button|Hat)(\d+)([+-]|Up|Down|Left|Right|)$/s;

export interface JoystickPart {
  /** The product's name, with a number for the second of its kind. */
  readonly device: string;
  readonly kind: string;
  /** From 1, as makers print it. */
  readonly number: number;
  readonly direction: string;
}

export function joystickPart(name: string): JoystickPart | undefined {
  const [, id, twin, kind, index, direction] = NAME.exec(name) ?? [];
  if (!kind) return undefined;
  // Chromium puts the USB numbers after the name, and Firefox before it.
  const product =
    id.replace(/\(Vendor:.*\)|^[\da-f]{1,4}-[\da-f]{1,4}-/gi, '').trim() || 'Joystick';
  const device = twin === '1' ? product : `${product} #${twin}`;
  return { device, kind, number: Number(index) + 1, direction };
}

/** A hat may come as one axis: eight steps from −1 to 1, clockwise, and past 1 when let go. */
const HAT_STEPS = ['Up', 'Up Right', 'Right', 'Down Right', 'Down', 'Down Left', 'Left', 'Up Left'];
const HAT_RELEASED = 1.1;

export class Joysticks {
  reading: JoystickReading = { axes: new Map(), pressed: new Set() };

  private readonly hats = new Set<string>();
  /** An axis can read 0 until it first moves, which on a pedal would be half way down. */
  private readonly awake = new Set<string>();

  read(devices: readonly JoystickState[]): void {
    const axes = new Map<string, number>();
    const pressed = new Set<string>();

    devices.forEach((device, place) => {
      const twin = devices.slice(0, place + 1).filter(({ id }) => id === device.id).length;
      const prefix = `Joystick:${device.id}:${twin}:`;
      device.buttons.forEach(({ value }, index) => {
        if (value > 0.5) pressed.add(`${prefix}Button${index}`);
      });
      device.axes.forEach((value, index) => {
        const [axis, hat] = [`${prefix}Axis${index}`, `${prefix}Hat${index}`];
        if (value > HAT_RELEASED) this.hats.add(hat);
        if (value !== 0) this.awake.add(axis);
        if (!this.hats.has(hat)) axes.set(axis, value);
        else for (const direction of hatDirections(value)) pressed.add(hat + direction);
      });
    });
    this.reading = { axes, pressed };
  }

  /** The controls in use, each from 0 to 1. */
  controls(settings: ControlSettings['axes']): Map<string, number> {
    const controls = new Map([...this.reading.pressed].map((control) => [control, 1]));
    for (const [axis, value] of this.reading.axes) {
      if (!this.awake.has(axis)) continue;
      const [minus, plus] = shapeAxis(value, settings[axis] ?? DEFAULT_AXIS);
      if (minus > 0) controls.set(`${axis}-`, minus);
      if (plus > 0) controls.set(`${axis}+`, plus);
    }
    return controls;
  }
}

function hatDirections(value: number): string[] {
  // No step is at 0, which is what an axis reads before the device has reported.
  if (value === 0) return [];
  return HAT_STEPS[Math.round((value + 1) * 3.5)]?.split(' ') ?? [];
}

/** How far an axis is pushed each way, from 0 to 1. */
export function shapeAxis(value: number, axis: AxisSettings): [minus: number, plus: number] {
  const travel = (towards: number): number =>
    pastDeadZone(axis.isLever ? (towards + 1) / 2 : towards, axis.deadZone);
  const signed = axis.isInverted ? -value : value;
  return [travel(-signed), travel(signed)];
}
