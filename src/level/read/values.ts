/** Reads each kind of field from text. Users' controllers and built-in tags all come through here. */
import type { AnyField, Literal } from '../../ecs/fields';
import { boundBrokenBy, colorFromHex, isInDegrees, isRequired } from '../../ecs/values';
import { fromEuler } from '../../math/rotation';
import { radians } from '../../math/scalar';
import { quat, ZERO, type ReadonlyVec3 } from '../../math/vector';
import { BadValue } from '../diagnostic';
import { MAX_COORDINATE, MAX_NUMBER } from '../limits';
import { didYouMean, oneOf, quote, scientific } from '../wording';
import { readKeys } from './keys';

/** What a value's meaning depends on, besides its text. */
interface ValueContext {
  readonly isLeftHanded: boolean;
  readonly codeType: unknown;
}

/** Gives the value as code sees it, or throws a `BadValue`. Names and files come back as written. */
export function readValue(text: string, field: AnyField, context: ValueContext): unknown {
  if (text === '' && !mayBeEmpty(field)) throw new BadValue('the value is empty');

  switch (field.kind) {
    case 'number':
    case 'integer':
      return inCodeUnits(readNumber(text, field), field);
    case 'range':
      return readRange(text, field);
    case 'vector':
    case 'rotation':
      return readVector(text, field, context.isLeftHanded);
    case 'flag':
      return text === '1' || (text !== '0' && readChoice(text, ['true', 'false']) === 'true');
    case 'choice':
      return readChoice(text, field.options);
    case 'color':
      return readColor(text);
    case 'keys':
      return readKeys(text, context.codeType);
    case 'words':
    case 'references':
      return text.split(/\s+/).filter(Boolean);
    case 'numbers':
      return text.split(/,?\s+/).flatMap((part) => (part ? readNumber(part, field) : []));
    case 'literal':
      return readLiteral(text, field);
    // `linkExpressions` compiles these two, and needs their offsets as written.
    case 'expression':
      return { source: text };
    case 'template':
      return text.includes('${') ? text : onOneLine(text);
    case 'text':
      return onOneLine(text);
    case 'file':
    case 'name':
    case 'reference':
    case 'entity':
      return text;
  }
}

/** An empty value clears a list, or a name that need not be given. */
function mayBeEmpty(field: AnyField): boolean {
  if (['text', 'template', 'literal'].includes(field.kind)) return true;
  const isList = ['keys', 'words', 'numbers', 'references'].includes(field.kind);
  return isList ? !isRequired(field) : field.default === '';
}

function onOneLine(text: string): string {
  return text
    .split('\n')
    .map((line) => line.trim())
    .join(' ');
}

function readLiteral(text: string, field: AnyField): Literal {
  if (/^(?:true|false)$/i.test(text)) return text.toLowerCase() === 'true';
  const plain = text.replaceAll('−', '-');
  // Adding 0 leaves no negative zero.
  if (DECIMAL.test(plain) || COMMA_MAY_GROUP.test(plain)) return readNumber(text, field) + 0;
  return onOneLine(text).replace(/^'([^']*)'$/, '$1');
}

function readRange(text: string, field: AnyField): number[] {
  const parts = /\s/.test(text) ? splitNumbers(text, 2) : [text, text];
  if (!parts) throw new BadValue(`expected one number, or two such as "1 4", not ${quote(text)}`);

  const [least, greatest] = parts.map((part) => inCodeUnits(readNumber(part, field), field));
  if (least > greatest) throw new BadValue(`expected the smaller number first in ${quote(text)}`);
  return [least, greatest];
}

function readChoice(text: string, options: readonly string[]): string {
  const match = options.find((option) => option.toLowerCase() === text.toLowerCase());
  if (match !== undefined) return match;
  throw new BadValue(`expected ${oneOf(options)}, not ${quote(text)}${didYouMean(text, options)}`);
}

function readColor(text: string): number[] {
  if (/^#(?:[\da-f]{3}){1,2}$/i.test(text)) return colorFromHex(text);
  throw new BadValue(`expected a colour such as "#ff8800", not ${quote(text)}`);
}

// Numbers, as people type them

const DECIMAL = /^[+-]?(?:\d+(?:[.,]\d*)?|[.,]\d+)(?:e[+-]?\d+)?$/i;

/** `1,000` is a thousand in London and one in Paris. `0,125` can only be a fraction. */
const COMMA_MAY_GROUP = /^[+-]?[1-9]\d{0,2}(?:,\d{3})+(?:\.\d*)?$/;

/** Integers are stored in 32 bits. */
const MAX_INTEGER = 0x7fff_ffff;

/** Reads one number, and holds it to the field's range. */
function readNumber(text: string, field: AnyField): number {
  // Text pasted from a web page or a word processor has a true minus sign.
  const plain = text.replaceAll('−', '-');
  if (COMMA_MAY_GROUP.test(plain)) {
    const choices = `${plain.replaceAll(',', '')}, or use a point for decimals`;
    throw new BadValue(`the comma in ${quote(text)} could mean two things; write ${choices}`);
  }
  if (!DECIMAL.test(plain)) throw new BadValue(`expected a number, not ${quote(text)}`);

  const value = Number(plain.replace(',', '.'));
  const expected = rangeMissed(value, field);
  if (expected) throw new BadValue(`expected ${expected}, not ${quote(text)}`);
  return value;
}

/** Splits a list at its spaces if they give `count` parts, and otherwise at its commas. */
function splitNumbers(text: string, count: number): string[] | undefined {
  const spaced = text.split(/\s+/).map((part) => part.replace(/^,|,$/g, ''));
  if (spaced.length === count && spaced.every(Boolean)) return spaced;

  const listed = text.split(',').map((part) => part.trim());
  return listed.length === count ? listed : undefined;
}

/** What the number should have been, if the field cannot hold it. It is in the level's units. */
export function rangeMissed(value: number, field: AnyField): string | undefined {
  const bounds = field as AnyField & { kind: 'number' };
  const broken = boundBrokenBy(bounds, value);
  if (broken) return broken;

  const { above, unit } = bounds;
  const size = Math.abs(value);
  if (above === 0 && value < 1 / MAX_NUMBER) return `at least ${scientific(1 / MAX_NUMBER)}`;
  if (field.kind === 'integer' && !Number.isInteger(value)) return 'a whole number';
  if (field.kind === 'integer' && size > MAX_INTEGER) return `a size of at most ${MAX_INTEGER}`;

  const limit = unit === 'm' || unit === 'm/s' ? MAX_COORDINATE : MAX_NUMBER;
  return size > limit ? `a size within the limit of ${scientific(limit)}` : undefined;
}

// Vectors and rotations, whole or part by part, in either handedness

export type VectorField = AnyField & { kind: 'vector' | 'rotation' };

/** The axes that change sign between left-handed and right-handed numbers. */
const MIRRORED_AXES = { polar: [2], axial: [0, 1], none: [] as number[] };

/** Many angles give one rotation, so `rotation.x` can only replace one of those that were written. */
const writtenAngles = new WeakMap<object, ReadonlyVec3>();

function readVector(text: string, field: VectorField, isLeftHanded: boolean): unknown {
  const parts = splitNumbers(text, 3);
  if (!parts) throw new BadValue(`expected three numbers, such as "1 0 0", not ${quote(text)}`);
  return toValue(
    parts.map((part, axis) => readPart(part, field, axis, isLeftHanded)),
    field,
  );
}

/** In radians if it is an angle, and right-handed. */
export function readPart(
  text: string,
  field: VectorField,
  axis: number,
  isLeftHanded: boolean,
): number {
  const value = inCodeUnits(readNumber(text, field), field);
  return isLeftHanded ? mirrorPart(value, field, axis) : value;
}

/** Takes one part of a vector or rotation from either handedness to the other. */
export function mirrorPart(value: number, field: VectorField, axis: number): number {
  const mirror = field.kind === 'rotation' ? 'axial' : (field.mirror ?? 'polar');
  // Subtracting from 0 leaves no negative zero, which would change the hash.
  return MIRRORED_AXES[mirror].includes(axis) ? 0 - value : value;
}

/** A copy of a vector or rotation with one part changed. */
export function withPart(old: unknown, field: VectorField, axis: number, part: number): unknown {
  const known = field.kind === 'rotation' ? writtenAngles.get(old as object) : old;
  const fallback = Array.from(field.default ?? ZERO, (value) => inCodeUnits(value, field));
  return toValue([...((known as ReadonlyVec3) ?? fallback)].with(axis, part), field);
}

function inCodeUnits(value: number, field: AnyField): number {
  return field.kind === 'rotation' || isInDegrees(field) ? radians(value) : value;
}

function toValue(parts: number[], field: VectorField): unknown {
  if (field.kind === 'vector') return parts;
  const rotation = fromEuler(quat.create(), parts);
  writtenAngles.set(rotation, parts);
  return rotation;
}
