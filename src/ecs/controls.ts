/**
 * The names of everything a player can press or push. Each is a control with a value from 0 to 1,
 * so a stick is four of them. Keys are physical positions, named as `KeyboardEvent.code` names them.
 */
const DIRECTIONS = ['Up', 'Down', 'Left', 'Right'];
const MODIFIERS = ['Shift', 'Control', 'Alt', 'Meta'];
const LETTERS = [...'ABCDEFGHIJKLMNOPQRSTUVWXYZ'];
const DIGITS = [...'0123456789'];

function prefixed(prefix: string, endings: readonly string[]): string[] {
  return endings.map((ending) => prefix + ending);
}

export const KEYBOARD_CONTROLS: readonly string[] = [
  ...prefixed('Key', LETTERS),
  ...prefixed('Digit', DIGITS),
  ...prefixed('Numpad', DIGITS),
  ...prefixed('Numpad', ['Add', 'Subtract', 'Multiply', 'Divide', 'Decimal', 'Enter']),
  ...prefixed('Arrow', DIRECTIONS),
  ...Array.from({ length: 24 }, (_, index) => `F${index + 1}`),
  ...MODIFIERS.flatMap((modifier) => prefixed(modifier, ['Left', 'Right'])),
  ...'Space Enter Tab Escape Backspace CapsLock NumLock ScrollLock Pause ContextMenu'.split(' '),
  ...'Insert Delete Home End PageUp PageDown'.split(' '),
  ...'Backquote Minus Equal BracketLeft BracketRight Backslash IntlBackslash'.split(' '),
  ...'Semicolon Quote Comma Period Slash'.split(' '),
];

export const MOUSE_CONTROLS: readonly string[] = [
  ...prefixed('Mouse', ['Left', 'Middle', 'Right']),
  ...prefixed('MouseMove', DIRECTIONS),
];

export const GAMEPAD_CONTROLS: readonly string[] = [
  ...prefixed('Pad', ['A', 'B', 'X', 'Y', 'Back', 'Start', ...DIRECTIONS]),
  ...prefixed('PadLeft', ['Bumper', 'Trigger', 'StickPress']),
  ...prefixed('PadRight', ['Bumper', 'Trigger', 'StickPress']),
  ...prefixed('PadLeftStick', DIRECTIONS),
  ...prefixed('PadRightStick', DIRECTIONS),
];

export const TOUCH_CONTROLS: readonly string[] = [
  ...prefixed('TouchLeftStick', DIRECTIONS),
  ...prefixed('TouchRightStick', DIRECTIONS),
  ...prefixed('Touch', ['A', 'B', 'X', 'Y']),
];

/** Stands for whichever axis the player binds to the action that has it. */
export const JOYSTICK_THROTTLE = 'JoystickThrottle';

/** The items of a level's `<Menu>`, as it writes them. No device has these: the page sends them. */
export const CHOICE_CONTROLS: readonly string[] = Array.from(
  { length: 30 },
  (_, index) => `Choice${index + 1}`,
);

/** Held by a player who keeps a seat and lets a pilot fly it, as in `driftwing join --autopilot`. */
export const AUTOPILOT_CONTROL = 'Autopilot';

export const CONTROLS: readonly string[] = [
  ...KEYBOARD_CONTROLS,
  ...MOUSE_CONTROLS,
  ...GAMEPAD_CONTROLS,
  ...TOUCH_CONTROLS,
  JOYSTICK_THROTTLE,
  ...CHOICE_CONTROLS,
  AUTOPILOT_CONTROL,
];

const SPELLINGS: [string, string[]][] = [
  ...CONTROLS.map((control): [string, string[]] => [control, [control]]),
  ...LETTERS.map((letter): [string, string[]] => [letter, [`Key${letter}`]]),
  ...DIGITS.map((digit): [string, string[]] => [digit, [`Digit${digit}`]]),
  ...MODIFIERS.map((key): [string, string[]] => [key, prefixed(key, ['Left', 'Right'])]),
];

/** Every word that `controlsNamed` knows. */
export const CONTROL_WORDS: readonly string[] = SPELLINGS.map(([word]) => word);

const controlsByWord = new Map(SPELLINGS.map(([word, controls]) => [word.toLowerCase(), controls]));

/** The controls that a word stands for, in any letter case: `W` is `KeyW`, `Shift` is either one. */
export function controlsNamed(word: string): readonly string[] | undefined {
  return controlsByWord.get(word.toLowerCase());
}
