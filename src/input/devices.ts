import { GAMEPAD_CONTROLS, MOUSE_CONTROLS, TOUCH_CONTROLS } from '../ecs/controls';

export type Device = 'keyboard' | 'mouse' | 'gamepad' | 'touch';

export function deviceOf(control: string): Device {
  if (MOUSE_CONTROLS.includes(control)) return 'mouse';
  if (GAMEPAD_CONTROLS.includes(control)) return 'gamepad';
  return TOUCH_CONTROLS.includes(control) ? 'touch' : 'keyboard';
}
