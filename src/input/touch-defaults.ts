/** On-screen controls for the actions that a level has given none. */
import { JOYSTICK_THROTTLE } from '../ecs/controls';
import { effectOf, type Action } from './action';
import { deviceOf, type Device } from './devices';

/** Where two effects want one direction, the earlier gets it. */
const STICK_DIRECTIONS = {
  'thrust forward': 'TouchLeftStickUp',
  'thrust back': 'TouchLeftStickDown',
  'slide left': 'TouchLeftStickLeft',
  'slide right': 'TouchLeftStickRight',
  'roll left': 'TouchLeftStickLeft',
  'roll right': 'TouchLeftStickRight',
  'pitch up': 'TouchRightStickUp',
  'pitch down': 'TouchRightStickDown',
  'yaw left': 'TouchRightStickLeft',
  'yaw right': 'TouchRightStickRight',
};

const ESSENTIAL = ['roll left', 'roll right', 'brake'];

/** With a level's own four, as many as a phone has room for. */
const MOST_BUTTONS = 8;

/** The control of an on-screen button that is for this action alone. */
export function touchButtonFor(label: string): string {
  return `Touch:${label}`;
}

export function isTouchButton(control: string): boolean {
  return /^Touch([ABXY]$|:)/.test(control);
}

/** The same actions, of which those that need it have gained a stick's direction or a button. */
export function withTouchDefaults(actions: readonly Action[]): Action[] {
  const needy = actions.filter((action) => needsTouch(action, actions));
  const used = new Set(actions.flatMap(({ controls }) => controls));
  const given = new Map<Action, string>();

  for (const [effect, direction] of Object.entries(STICK_DIRECTIONS)) {
    const action = needy.find((each) => effectOf(each) === effect);
    if (!action || used.has(direction)) continue;
    given.set(action, direction);
    used.add(direction);
  }
  for (const action of needy.filter((each) => !given.has(each)).slice(0, MOST_BUTTONS)) {
    given.set(action, touchButtonFor(action.label));
  }

  return actions.map((action) => {
    const control = given.get(action);
    return control ? { ...action, controls: [...action.controls, control] } : action;
  });
}

function needsTouch(action: Action, all: readonly Action[]): boolean {
  const isLever = action.controls.every((control) => control === JOYSTICK_THROTTLE);
  if (isLever || uses(action, 'touch')) return false;
  // An author who thought of gamepads and of touch left this one off the screen to save room.
  const wasLeftOff = uses(action, 'gamepad') && all.some((each) => uses(each, 'touch'));
  return !wasLeftOff || ESSENTIAL.includes(effectOf(action));
}

function uses({ controls }: Action, device: Device): boolean {
  return controls.some((control) => deviceOf(control) === device);
}
