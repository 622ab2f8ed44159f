/** Controls as they travel. The relay compares and forwards them, and never knows what they do. */
import { CONTROLS } from '../../../ecs/controls';
import { INPUT_STEPS, type Controls } from '../../../ecs/input';
import { MAX_HELD_CONTROLS } from './limits';

/** Two characters for each control in use: its index in `CONTROLS`, which rises, and its value. */
export type PackedControls = string;

/** Every seat's controls in one tick. An empty seat has `null`. */
export type TickInputs = readonly (PackedControls | null)[];

export function packControls(controls: Controls): PackedControls {
  const held = new Map<number, number>();
  for (const [control, steps] of Object.entries(controls)) {
    const index = CONTROLS.indexOf(control);
    const value = Math.min(Math.round(steps), INPUT_STEPS);
    if (index >= 0 && value > 0) held.set(index, value);
  }
  return fromPairs(held);
}

export function unpackControls(packed: PackedControls): Controls {
  const controls: Record<string, number> = {};
  for (let at = 0; at < packed.length; at += 2) {
    const control = CONTROLS[packed.charCodeAt(at)];
    if (control) controls[control] = packed.charCodeAt(at + 1);
  }
  return controls;
}

export function isPacked(packed: string): boolean {
  for (let at = 2; at < packed.length; at += 2) if (packed[at] <= packed[at - 2]) return false;
  return packed.length % 2 === 0 && packed.length <= 2 * MAX_HELD_CONTROLS;
}

/** `latest`, and also what was pressed and let go again on the way to it from `before`. */
export function withTaps(
  before: PackedControls,
  between: readonly PackedControls[],
  latest: PackedControls,
): PackedControls {
  const known = new Map(pairsOf(before));
  const taps = between.flatMap(pairsOf).filter(([index]) => !known.has(index));
  return fromPairs(new Map([...taps, ...pairsOf(latest)]));
}

function pairsOf(packed: PackedControls): [index: number, value: number][] {
  const pairs: [number, number][] = [];
  for (let at = 0; at < packed.length; at += 2)
    pairs.push([packed.charCodeAt(at), packed.charCodeAt(at + 1)]);
  return pairs;
}

function fromPairs(held: ReadonlyMap<number, number>): PackedControls {
  const pairs = [...held].slice(0, MAX_HELD_CONTROLS).sort(([a], [b]) => a - b);
  return String.fromCharCode(...pairs.flat());
}

/** How a seat has changed. It shares a byte with the seat's number. */
const EMPTIED = 0;
const NEW_VALUES = 1;
const NEW_CONTROLS = 2;

/** For each tick, how many seats have changed, and then how. A stick that moves costs its values. */
export function encodeTicks(before: TickInputs, ticks: readonly TickInputs[]): Uint8Array {
  const bytes: number[] = [];
  for (const inputs of ticks) {
    const countAt = bytes.push(0) - 1;
    for (let seat = 0; seat < inputs.length; seat++) {
      if (inputs[seat] === before[seat]) continue;
      bytes[countAt]++;
      encodeChange(bytes, seat, before[seat], inputs[seat]);
    }
    before = inputs;
  }
  return Uint8Array.from(bytes);
}

function encodeChange(
  bytes: number[],
  seat: number,
  before: PackedControls | null,
  now: PackedControls | null,
): void {
  if (now === null) {
    bytes.push((seat << 4) | EMPTIED);
  } else if (before !== null && hasSameControls(before, now)) {
    bytes.push((seat << 4) | NEW_VALUES);
    for (let at = 1; at < now.length; at += 2) bytes.push(now.charCodeAt(at));
  } else {
    bytes.push((seat << 4) | NEW_CONTROLS, now.length);
    for (let at = 0; at < now.length; at++) bytes.push(now.charCodeAt(at));
  }
}

function hasSameControls(a: PackedControls, b: PackedControls): boolean {
  if (a.length !== b.length) return false;
  for (let at = 0; at < a.length; at += 2) if (a[at] !== b[at]) return false;
  return true;
}

/** A tick in which nothing changed is the very array of the tick before. */
export function decodeTicks(before: TickInputs, bytes: Uint8Array): TickInputs[] {
  const ticks: TickInputs[] = [];
  let at = 0;
  const next = (): number => bytes[at++];

  function decodeChange(kind: number, old: PackedControls | null): PackedControls | null {
    if (kind === EMPTIED) return null;
    const length = kind === NEW_CONTROLS ? next() : old!.length;
    let packed = '';
    for (let index = 0; index < length; index += 2) {
      const control = kind === NEW_CONTROLS ? next() : old!.charCodeAt(index);
      packed += String.fromCharCode(control, next());
    }
    return packed;
  }

  while (at < bytes.length) {
    const count = next();
    const inputs = count > 0 ? [...before] : (before as (PackedControls | null)[]);
    for (let change = 0; change < count; change++) {
      const header = next();
      inputs[header >> 4] = decodeChange(header & 15, inputs[header >> 4]);
    }
    ticks.push((before = inputs));
  }
  return ticks;
}
