/** Reads what `run` is told about keys, variables and components. */
import { controlsNamed } from '../ecs/controls';
import { nodesOf } from '../ecs/element';
import type { Literal } from '../ecs/fields';
import { holding, type InputRecord } from '../ecs/input';
import { registry } from '../ecs/registry';
import type { Part } from '../ecs/snapshot';
import { TICKS_PER_SECOND } from '../ecs/system';
import { MAX_TEXT_LENGTH, Variable } from '../elements/variable';
import { BadValue } from '../level/diagnostic';
import type { Level } from '../level/level';
import { readValue } from '../level/read/values';
import { didYouMean, quote } from '../level/wording';
import { typeOf, type Campaign } from '../simulation/campaign';
import type { FlightOptions } from '../simulation/flight';
import { UsageError } from './command';

function wordsIn(lists: readonly string[] = []): string[] {
  return lists.flatMap((list) => list.split(/[\s,]+/)).filter(Boolean);
}

function readKey(option: string, word: string): readonly string[] {
  const controls = controlsNamed(word);
  if (controls) return controls;
  throw new UsageError(`--${option}: "${word}" is not a key; try KeyW or Numpad5`);
}

const SECONDS = String.raw`\d+\.?\d*|\.\d+`;
const PRESS = new RegExp(`^(.+)@(${SECONDS})(?:-(${SECONDS}))?$`);

/** Gives the input for the tick that follows so many. A tap lasts one tick. */
export function readInput(hold?: string[], press?: string[]): (ticks: number) => InputRecord {
  const held = wordsIn(hold).flatMap((word) => readKey('hold', word));
  const presses = wordsIn(press).map((word) => {
    const [, key, start, end = start] = PRESS.exec(word) ?? [];
    if (!key)
      throw new UsageError(`--press: write "${word}" as KEY@SECONDS, such as F@2.5 or W@1-3`);
    if (Number(end) < Number(start))
      throw new UsageError(`--press: "${word}" ends before it starts`);
    const [from, to] = [start, end].map((time) => Math.round(Number(time) * TICKS_PER_SECOND));
    return { controls: readKey('press', key), from, to: Math.max(to, from + 1) };
  });

  const steady = holding(held);
  return (ticks) => {
    const down = presses.filter(({ from, to }) => from <= ticks && ticks < to);
    return down.length > 0 ? holding([...held, ...down.flatMap((each) => each.controls)]) : steady;
  };
}

export function readWatched(lists?: string[]): Part[] {
  const parts = [...registry.parts.values()];
  return wordsIn(lists).map((word) => {
    const part = parts.find(({ tag }) => tag.toLowerCase() === word.toLowerCase());
    if (part) return part;
    const advice = didYouMean(word, registry.parts.keys());
    throw new UsageError(`--watch: there is no component or controller ${quote(word)}${advice}`);
  });
}

/** A variable is one of the level's own, or else one that a later level keeps. */
export function readSettings(
  settings: readonly string[] = [],
  level: Level,
  campaign: Campaign,
): Pick<FlightOptions, 'set' | 'kept'> {
  const own = new Map(nodesOf(level.elements, Variable).map((node) => [node.values.name, node]));
  const known = new Map([...campaign.kept, ...own]);
  const values = settings.map((setting): [string, Literal] => {
    const [, name, text] = /^\s*([^=]+?)\s*=(.*)$/s.exec(setting) ?? [];
    if (!name) throw new UsageError(`--set: write "${setting}" as NAME=VALUE`);
    const declared = known.get(name);
    if (declared) return [name, readLike(declared.values.value, name, text)];
    throw new UsageError(
      `--set: there is no variable ${quote(name)}${didYouMean(name, known.keys())}`,
    );
  });
  return {
    set: Object.fromEntries(values.filter(([name]) => own.has(name))),
    kept: Object.fromEntries(values.filter(([name]) => !own.has(name))),
  };
}

/** Text is taken as it is typed, even if it looks like a number. */
function readLike(example: Literal, name: string, text: string): Literal {
  try {
    if (text.length > MAX_TEXT_LENGTH) throw new BadValue(`at most ${MAX_TEXT_LENGTH} characters`);
    if (typeof example === 'string') return text;
    const context = { isLeftHanded: false, codeType: undefined };
    const value = readValue(text.trim(), Variable.fields.value, context) as Literal;
    if (typeof value === typeof example) return value;
    throw new BadValue(`expected ${typeOf(example)}, not ${quote(text)}`);
  } catch (error) {
    throw error instanceof BadValue ? new UsageError(`--set ${name}: ${error.message}`) : error;
  }
}
