/** The actions of `FlightController`, bound for keyboard, mouse, gamepad and touch. */
import { keys } from '../ecs';
import type { Field, Keys } from '../ecs';

type Direction = 'Up' | 'Down' | 'Left' | 'Right';

function action(label: string, doc: string, controls: string): Field<Keys> {
  return keys({ label, doc, default: controls });
}

function leftStick(direction: Direction): string {
  return `PadLeftStick${direction} TouchLeftStick${direction}`;
}

function steering(direction: Direction): string {
  return `Arrow${direction} MouseMove${direction} PadRightStick${direction} TouchRightStick${direction}`;
}

export const FLIGHT_KEYS = {
  forward: action('Faster', 'Opens the throttle.', `W ${leftStick('Up')}`),
  back: action('Slower', 'Closes the throttle, then reverses.', `S ${leftStick('Down')}`),
  left: action('Slide left', 'Thrusts to the left.', `A ${leftStick('Left')}`),
  right: action('Slide right', 'Thrusts to the right.', `D ${leftStick('Right')}`),
  up: action('Slide up', 'Thrusts upwards.', 'R PadUp'),
  down: action('Slide down', 'Thrusts downwards.', 'F PadDown'),
  pitchUp: action('Pitch up', 'Raises the nose.', steering('Up')),
  pitchDown: action('Pitch down', 'Lowers the nose.', steering('Down')),
  yawLeft: action('Yaw left', 'Swings the nose left.', steering('Left')),
  yawRight: action('Yaw right', 'Swings the nose right.', steering('Right')),
  rollLeft: action('Roll left', 'Drops the left wing.', 'Q PadLeftBumper'),
  rollRight: action('Roll right', 'Drops the right wing.', 'E PadRightBumper'),
  boostKey: action('Boost', 'Boosts while held.', 'Shift PadA TouchB'),
  brakeKey: action('Brake', 'Closes the throttle and stops the ship while held.', 'X PadB'),
  assistKey: action('Flight assist', 'Switches flight assist.', 'Z PadLeftStickPress'),
};
