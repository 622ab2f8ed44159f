/** The ways that a level can spell a key. */
import { CONTROL_WORDS, controlsNamed } from '../../ecs/controls';
import { BadValue } from '../diagnostic';
import { didYouMean, quote } from '../wording';

/** Windows virtual-key codes (WinUser.h), as runs of consecutive codes from the first. */
const VIRTUAL_KEY_RUNS: Record<number, string> = {
  1: 'MouseLeft MouseRight',
  4: 'MouseMiddle',
  8: 'Backspace Tab',
  13: 'Enter',
  16: 'Shift Control Alt Pause CapsLock',
  27: 'Escape',
  32: 'Space PageUp PageDown End Home ArrowLeft ArrowUp ArrowRight ArrowDown',
  45: 'Insert Delete',
  48: '0 1 2 3 4 5 6 7 8 9',
  65: 'A B C D E F G H I J K L M N O P Q R S T U V W X Y Z',
  91: 'MetaLeft MetaRight ContextMenu',
  96: 'Numpad0 Numpad1 Numpad2 Numpad3 Numpad4 Numpad5 Numpad6 Numpad7 Numpad8 Numpad9',
  106: 'NumpadMultiply NumpadAdd',
  109: 'NumpadSubtract NumpadDecimal NumpadDivide',
  112: 'F1 F2 F3 F4 F5 F6 F7 F8 F9 F10 F11 F12 F13 F14 F15 F16 F17 F18 F19 F20 F21 F22 F23 F24',
  144: 'NumLock ScrollLock',
  160: 'ShiftLeft ShiftRight ControlLeft ControlRight AltLeft AltRight',
  186: 'Semicolon Equal Comma Minus Period Slash Backquote',
  219: 'BracketLeft Backslash BracketRight Quote',
  226: 'IntlBackslash',
};

const VIRTUAL_KEYS = new Map(
  Object.entries(VIRTUAL_KEY_RUNS).flatMap(([first, run]) =>
    run.split(' ').map((word, offset) => [Number(first) + offset, word] as const),
  ),
);

/** What keycaps say, where that is too far from the key's name for a guess by spelling. */
const KEYCAPS = new Map([
  ['ctrl', 'Control'],
  ['esc', 'Escape'],
  ['return', 'Enter'],
  ...['Up', 'Down', 'Left', 'Right'].map((way) => [way.toLowerCase(), `Arrow${way}`] as const),
]);

/** `codeType` is the value of the attribute of that name beside the keys, if there is one. */
export function readKeys(text: string, codeType: unknown): string[] {
  const words = text.split(/\s+/).filter(Boolean);
  return [...new Set(words.flatMap((word) => readKey(word, codeType)))];
}

function readKey(word: string, codeType: unknown): readonly string[] {
  const isNumber = /^\d+$/.test(word);
  const controls = controlsNamed(isNumber ? numberedKey(word, codeType) : word);
  if (controls) return controls;

  if (isNumber) {
    const isCounted = codeType === 'numpad' || codeType === 'function';
    const kind = isCounted ? `a ${codeType} key` : 'a Windows virtual-key code';
    throw new BadValue(`${quote(word)} is not ${kind}`);
  }
  const meant = KEYCAPS.get(word.toLowerCase()) ?? word;
  const examples = 'expected names such as W, ArrowUp, Space or PadA, with spaces between';
  const advice = didYouMean(meant, /^\w{2,}$/.test(word) ? CONTROL_WORDS : [], examples);
  throw new BadValue(`${quote(word)} is not a key or button${advice}`);
}

function numberedKey(digits: string, codeType: unknown): string {
  const number = Number(digits);
  if (codeType === 'numpad') return `Numpad${number}`;
  if (codeType === 'function') return `F${number + 1}`;
  return digits.length === 1 ? digits : (VIRTUAL_KEYS.get(number) ?? '');
}
