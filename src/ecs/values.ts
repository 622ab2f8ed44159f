/** Fields' values as code sees them: defaults converted from a level's units, and checks. */
import { fromEuler } from '../math/rotation';
import { radians } from '../math/scalar';
import { quat } from '../math/vector';
import { widthOf } from './column';
import { controlsNamed } from './controls';
import type { AnyField, Fields, Values } from './fields';

export function isInDegrees(field: AnyField): boolean {
  return 'unit' in field && (field.unit === 'deg' || field.unit === 'deg/s');
}

export function isRequired(field: AnyField): boolean {
  return field.default === undefined && !field.optional;
}

export function defaultValue(field: AnyField): unknown {
  if (field.default === undefined || field.optional) return undefined;

  const convert = isInDegrees(field) ? radians : (value: number) => value;
  switch (field.kind) {
    case 'number':
      return convert(field.default);
    case 'range':
    case 'vector':
      return Array.from(field.default, convert);
    case 'rotation':
      return fromEuler(quat.create(), Array.from(field.default, radians));
    case 'color':
      return colorFromHex(field.default);
    case 'expression':
      return { source: field.default };
    case 'keys':
      return field.default.split(' ').filter(Boolean).flatMap(requireControls);
    default:
      return field.default;
  }
}

/** The default of each field, as code sees it. */
export function defaultValues<F extends Fields>(fields: F): Values<F> {
  const entries = Object.entries(fields).map(([key, field]) => [key, defaultValue(field)]);
  return Object.fromEntries(entries);
}

interface Declared {
  readonly tag: string;
  readonly fields: Fields;
  readonly state: Fields;
}

/** Holds what code gives for a row to the rules that a level is held to. Throws at the first fault. */
export function checkValues(
  { tag, fields, state }: Declared,
  values: Record<string, unknown>,
): void {
  for (const key in fields) {
    if (values[key] === undefined && isRequired(fields[key])) {
      throw new Error(`${tag}.${key} has no default, so it must be given`);
    }
  }
  for (const key in values) {
    const field = fields[key] ?? state[key];
    const value = values[key];
    const expected = field && value !== undefined ? expectationOf(field, value) : undefined;
    if (expected) throw new Error(`${tag}.${key} must be ${expected}, but it is ${show(value)}`);
  }
}

/** What the value should have been, if it is wrong. */
function expectationOf(field: AnyField, value: unknown): string | undefined {
  switch (field.kind) {
    case 'choice':
      return field.options.includes(value as string)
        ? undefined
        : `one of ${field.options.join(', ')}`;
    case 'number':
    case 'integer':
      if (typeof value !== 'number' || Number.isNaN(value)) return 'a number';
      // Only a field that can be left unset, or that starts out so, can stand for "no limit".
      if (!Number.isFinite(value) && !field.optional && value !== field.default) return 'finite';
      return boundBrokenBy(field, value, isInDegrees(field) ? radians : undefined);
    case 'range':
    case 'vector':
    case 'color':
    case 'rotation': {
      const parts = value as ArrayLike<number> | null;
      const isGood =
        parts?.length === widthOf(field) && Array.prototype.every.call(parts, Number.isFinite);
      return isGood ? undefined : `${widthOf(field)} finite numbers`;
    }
    default:
      return undefined;
  }
}

/** `convert` takes a bound from the level's units to those of the value. */
export function boundBrokenBy(
  { min, max, above }: { min?: number; max?: number; above?: number },
  value: number,
  convert = (bound: number): number => bound,
): string | undefined {
  if (min !== undefined && value < convert(min)) return `at least ${min}`;
  if (max !== undefined && value > convert(max)) return `at most ${max}`;
  if (above !== undefined && value <= convert(above)) return `a number above ${above}`;
  return undefined;
}

function show(value: unknown): string {
  return typeof value === 'string' ? `"${value}"` : String(value);
}

/** From `#ff8800`, or `#f80` for short. */
export function colorFromHex(hex: string): [number, number, number] {
  const digits = hex.slice(1);
  const bits = Number.parseInt(digits.length === 3 ? digits.replace(/./g, '$&$&') : digits, 16);
  return [(bits >> 16) / 255, ((bits >> 8) & 255) / 255, (bits & 255) / 255];
}

function requireControls(word: string): readonly string[] {
  const controls = controlsNamed(word);
  if (!controls) throw new Error(`"${word}" in a field's default is not a key or button`);
  return controls;
}
