export type Device = 'keyboard' | 'mouse' | 'gamepad' | 'joystick' | 'touch';

export function deviceOf(control: string): Device {
  if (control.startsWith('Mouse')) return 'mouse';
  if (control.startsWith('Pad')) return 'gamepad';
  if (control.startsWith('Joystick')) return 'joystick';
  return control.startsWith('Touch') ? 'touch' : 'keyboard';
}
