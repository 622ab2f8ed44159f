/** Reads each kind of field from text. Users' controllers and built-in tags all come through here. */
import type { AnyField } from '../../ecs/fields';
import { colorFromHex, isRequired } from '../../ecs/values';
import { didYouMean, oneOf, quote } from '../wording';
import { BadValue } from './bad-value';
import { readKeys } from './keys';
import { readNumber, splitNumbers } from './numbers';
import { inCodeUnits, readVector } from './vectors';

/** What a value's meaning depends on, besides its text. */
export interface Surroundings {
  readonly isLeftHanded: boolean;
  readonly codeType: unknown;
}

/** Gives the value as code sees it, or throws a `BadValue`. Names and files come back as written. */
export function readValue(text: string, field: AnyField, surroundings: Surroundings): unknown {
  if (text === '' && !mayBeEmpty(field)) throw new BadValue('the value is empty');

  switch (field.kind) {
    case 'number':
    case 'integer':
      return inCodeUnits(readNumber(text, field), field);
    case 'range':
      return readRange(text, field);
    case 'vector':
    case 'rotation':
      return readVector(text, field, surroundings.isLeftHanded);
    case 'flag':
      return text === '1' || (text !== '0' && readChoice(text, ['true', 'false']) === 'true');
    case 'choice':
      return readChoice(text, field.options);
    case 'color':
      return readColor(text);
    case 'keys':
      return readKeys(text, surroundings.codeType);
    case 'words':
    case 'references':
      return text.split(/\s+/).filter(Boolean);
    case 'text':
      return text
        .split('\n')
        .map((line) => line.trim())
        .join(' ');
    case 'file':
    case 'name':
    case 'reference':
    case 'entity':
      return text;
  }
}

/** An empty value clears a list, or a name that need not be given. */
function mayBeEmpty(field: AnyField): boolean {
  if (field.kind === 'text') return true;
  const isList = field.kind === 'keys' || field.kind === 'words' || field.kind === 'references';
  return isList ? !isRequired(field) : field.default === '';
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
