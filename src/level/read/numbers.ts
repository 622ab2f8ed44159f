/** Numbers as people type them. */
import type { AnyField } from '../../ecs/fields';
import { boundBrokenBy } from '../../ecs/values';
import { MAX_COORDINATE, MAX_NUMBER } from '../limits';
import { quote, scientific } from '../wording';
import { BadValue } from './bad-value';

const DECIMAL = /^[+-]?(?:\d+(?:[.,]\d*)?|[.,]\d+)(?:e[+-]?\d+)?$/i;

/** `1,000` is a thousand in London and one in Paris. `0,125` can only be a fraction. */
const COMMA_MAY_GROUP = /^[+-]?[1-9]\d{0,2}(?:,\d{3})+(?:\.\d*)?$/;

/** Integers are stored in 32 bits. */
const MAX_INTEGER = 0x7fff_ffff;

/** Reads one number, and holds it to the field's range. */
export function readNumber(text: string, field: AnyField): number {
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
export function splitNumbers(text: string, count: number): string[] | undefined {
  const spaced = text.split(/\s+/).map((part) => part.replace(/^,|,$/g, ''));
  if (spaced.length === count && spaced.every(Boolean)) return spaced;

  const listed = text.split(',').map((part) => part.trim());
  return listed.length === count ? listed : undefined;
}

function rangeMissed(value: number, field: AnyField): string | undefined {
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
