/** What every command has, and the reading of its arguments. */
import { parseArgs, type ParseArgsConfig } from 'node:util';

export interface Command {
  /** What follows the command's name. */
  readonly usage: string;
  readonly summary: string;
  /** Gives the exit code. */
  run(args: string[]): Promise<number>;
}

/** The command was typed wrongly. */
export class UsageError extends Error {}

type Options = NonNullable<ParseArgsConfig['options']>;
type Arguments<O extends Options> = ReturnType<
  typeof parseArgs<{ options: O; allowPositionals: true }>
>;

/** `operand` is as a usage line has it: `FILE`, `[FILE]` for at most one, `FILE...`, `ADDRESS FILE`, or empty. */
export function readArguments<const O extends Options>(
  args: string[],
  operand: string,
  options: O,
): Arguments<O> {
  let parsed: Arguments<O>;
  try {
    parsed = parseArgs({ args, options, allowPositionals: true });
  } catch (error) {
    throw new UsageError((error as Error).message);
  }

  const { positionals } = parsed;
  const names = operand.match(/\w+/g) ?? [];
  const min = operand.startsWith('[') ? 0 : names.length;
  const max = operand.endsWith('...') ? Infinity : names.length;
  const missing = positionals.length < min ? positionals.length : positionals.indexOf('');
  if (missing >= 0) throw new UsageError(`${names[missing] ?? names[0] ?? 'argument'} is missing`);
  if (positionals.length > max)
    throw new UsageError(`"${positionals[max]}" is one argument too many`);
  return parsed;
}

export function readNumber(option: string, text: string, min: number, max: number): number {
  const value = text.trim() === '' ? NaN : Number(text);
  if (value >= min && value <= max) return value;
  throw new UsageError(`--${option} takes a number from ${min} to ${max}, not "${text}"`);
}

export function readWholeNumber(option: string, text: string, min: number, max: number): number {
  const value = readNumber(option, text, min, max);
  if (Number.isInteger(value)) return value;
  throw new UsageError(`--${option} takes a whole number`);
}
