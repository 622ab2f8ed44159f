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

interface Operands {
  /** As the usage line names them. */
  name: string;
  min: number;
  max: number;
}

export const NO_OPERANDS: Operands = { name: 'argument', min: 0, max: 0 };

export function readArguments<const O extends Options>(
  args: string[],
  { name, min, max }: Operands,
  options: O,
): Arguments<O> {
  let parsed: Arguments<O>;
  try {
    parsed = parseArgs({ args, options, allowPositionals: true });
  } catch (error) {
    throw new UsageError((error as Error).message);
  }

  const { positionals } = parsed;
  if (positionals.length < min || positionals.includes(''))
    throw new UsageError(`${name} is missing`);
  if (positionals.length > max)
    throw new UsageError(`"${positionals[max]}" is one argument too many`);
  return parsed;
}

export function readNumber(option: string, text: string, min: number, max: number): number {
  const value = text.trim() === '' ? NaN : Number(text);
  if (value >= min && value <= max) return value;
  throw new UsageError(`--${option} takes a number from ${min} to ${max}, not "${text}"`);
}
