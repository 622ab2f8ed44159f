/** What is printed on each key and button. */
import type { Action } from '../../input/action';
import { deviceOf } from '../../input/devices';
import { joystickPart, type JoystickPart } from '../../input/joystick';
import { isTouchButton } from '../../input/touch-defaults';

const ARROWS: Record<string, string> = { Up: '↑', Down: '↓', Left: '←', Right: '→' };

const NAMES: Record<string, string> = {
  Escape: 'Esc',
  Backquote: '`',
  Minus: '-',
  Equal: '=',
  BracketLeft: '[',
  BracketRight: ']',
  Backslash: '\\',
  Semicolon: ';',
  Quote: "'",
  Comma: ',',
  Period: '.',
  Slash: '/',
  MouseLeft: 'Left click',
  MouseMiddle: 'Middle click',
  MouseRight: 'Right click',
  PadLeftBumper: 'LB',
  PadRightBumper: 'RB',
  PadLeftTrigger: 'LT',
  PadRightTrigger: 'RT',
  PadLeftStickPress: 'L3',
  PadRightStickPress: 'R3',
};

/** What stands before the arrow, for controls that end in a direction. */
const DIRECTED: Record<string, string> = {
  Arrow: '',
  MouseMove: 'Mouse ',
  Pad: 'D-pad ',
  PadLeftStick: 'L stick ',
  PadRightStick: 'R stick ',
  TouchLeftStick: 'L stick ',
  TouchRightStick: 'R stick ',
};

let layout: ReadonlyMap<string, string> = new Map();

/** Where the browser tells, keys are named as the player's layout prints them: W is Z on AZERTY. */
export async function learnKeyboardLayout(): Promise<void> {
  const { keyboard } = navigator as { keyboard?: { getLayoutMap(): Promise<typeof layout> } };
  layout = (await keyboard?.getLayoutMap().catch(() => undefined)) ?? layout;
}

/** An on-screen button shows the label of the first of the `actions` that it is bound to. */
export function controlName(control: string, actions: readonly Action[] = []): string {
  const owner =
    isTouchButton(control) && actions.find(({ controls }) => controls.includes(control));
  if (owner) return owner.label;
  const part = joystickPart(control);
  if (part) return joystickName(part);

  if (layout.has(control) && !control.startsWith('Digit'))
    return layout.get(control)!.toUpperCase();
  if (control in NAMES) return NAMES[control];

  const [, stem, direction] = /^(.*)(Up|Down|Left|Right)$/.exec(control) ?? [];
  if (stem in DIRECTED) return DIRECTED[stem] + ARROWS[direction];
  return control
    .replace(/^(Key|Digit|Pad|Touch)/, '')
    .replace(/^Numpad/, 'Num ')
    .replace(/^(Shift|Control|Alt|Meta)(Left|Right)$/, '$2 $1');
}

/** For a list that mixes devices, in which A could be a key or a gamepad's button. */
export function nameWithDevice(control: string, actions: readonly Action[]): string {
  const name = controlName(control, actions);
  if (deviceOf(control) === 'touch') return `Touch ${name}`;
  return deviceOf(control) === 'gamepad' && !name.startsWith('D-pad') ? `Pad ${name}` : name;
}

/** Makers' names run long, and their end tells a stick from its throttle. */
const LONGEST_DEVICE_NAME = 16;

function joystickName({ device, kind, number, direction }: JoystickPart): string {
  const words = device.split(/\s+/);
  while (words.length > 1 && words.join(' ').length > LONGEST_DEVICE_NAME) words.shift();
  const name = `${words.join(' ').slice(-LONGEST_DEVICE_NAME)} ${kind.toLowerCase()}`;
  if (kind === 'Hat') return `${name} ${ARROWS[direction]}`;
  return `${name} ${number}${direction.replace('-', '−')}`;
}

/** Left and right Shift together are plain "Shift". */
export function controlNames(controls: readonly string[], actions?: readonly Action[]): string[] {
  const names = controls.map((control) => {
    const modifier = /^(Shift|Control|Alt|Meta)/.exec(control)?.[0];
    const hasBoth = ['Left', 'Right'].every((side) => controls.includes(modifier + side));
    return modifier && hasBoth ? modifier : controlName(control, actions);
  });
  return [...new Set(names)];
}
