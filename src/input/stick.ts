/** What gamepad sticks, touch sticks and the mouse have in common. */

/** From −1 to 1 each; as on a screen, y grows downwards. */
export type Deflection = readonly [x: number, y: number];

export const CENTERED: Deflection = [0, 0];

/** A stick is four controls, such as `PadLeftStickUp`. */
export function stickControls(stick: string, [x, y]: Deflection): [string, number][] {
  return [
    [`${stick}Up`, Math.max(0, -y)],
    [`${stick}Down`, Math.max(0, y)],
    [`${stick}Left`, Math.max(0, -x)],
    [`${stick}Right`, Math.max(0, x)],
  ];
}

/** Nothing up to the dead zone, then smoothly up to 1. */
export function pastDeadZone(value: number, deadZone: number): number {
  return Math.min(1, Math.max(0, value - deadZone) / (1 - deadZone));
}

/** Limits a stick to its circle. The dead zone is round too, so that it keeps the direction. */
export function shapeStick([x, y]: Deflection, deadZone = 0): Deflection {
  const length = Math.hypot(x, y);
  if (length <= deadZone) return CENTERED;

  const scale = pastDeadZone(length, deadZone) / length;
  return [x * scale, y * scale];
}
