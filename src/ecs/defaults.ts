/** Turns fields' defaults, which are written as a level would write them, into values for code. */
import { fromEuler } from '../math/rotation';
import { radians } from '../math/scalar';
import { quat } from '../math/vector';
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
    case 'keys':
      return field.default.split(' ').filter(Boolean).flatMap(requireControls);
    default:
      return field.default;
  }
}

export function defaultValues<F extends Fields>(fields: F): Values<F> {
  const entries = Object.entries(fields).map(([key, field]) => [key, defaultValue(field)]);
  return Object.fromEntries(entries);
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
