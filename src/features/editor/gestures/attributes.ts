/** Writes attributes in the form that they have, and touches no character that it need not. */
import { decodeValue, type Attribute, type LevelElement } from '../text/element';
import { spliceBetween, type Splice } from '../text/splice';
import { attributesFor, AXES, findParts, formatNumber, isVector } from '../text/values';
import { isUnset, parseNumber, partsOf, writtenParts } from '../text/values';
import { GestureError, type Edit } from './edit';

/** Text is written as it is, and a number shortly. A list is a vector's parts, where a gap keeps one. */
export type Value = string | number | readonly (string | number | undefined)[];

/** By field, in the level's units and the file's own axes. `undefined` removes the attribute. */
export type Values = Readonly<Record<string, Value | undefined>>;

export function setAttributes(edit: Edit, element: LevelElement, values: Values): void {
  edit.touch(element);
  for (const [key, value] of Object.entries(values)) {
    if (value === undefined) {
      for (const { gapStart, end } of attributesFor(element, key)) {
        edit.splice(element.file, gapStart, end);
      }
    } else if (typeof value === 'object') writeParts(edit, element, key, value);
    else if (isVector(element.rule?.fields[key])) writeParts(edit, element, key, split(value));
    else write(edit, element, key, value);
  }
}

function split(vector: string | number): string[] {
  const parts = findParts(String(vector));
  if (!parts) throw new GestureError(`Expected three numbers, not "${vector}".`);
  return parts.map(({ text }) => text);
}

function write(edit: Edit, element: LevelElement, name: string, value: string | number): void {
  const old = element.attribute(name);
  if (!old) return add(edit, element, name, toText(value));
  if (value === parseNumber(old.value)) return;
  const text = toText(value, hasDecimalComma(old.value));
  if (text !== old.value) spliceValue(edit, element, old, [spliceBetween(old.value, text)]);
}

function writeParts(
  edit: Edit,
  element: LevelElement,
  key: string,
  wanted: readonly (string | number | undefined)[],
): void {
  const current = partsOf(element, key);
  const written = writtenParts(element, key);
  const isSet = !isUnset(element, key);
  const withComma = written.some(hasDecimalComma);
  const changes = AXES.map((_, axis) => {
    const part = wanted[axis];
    const isSame = isSet && (part === current[axis] || part === written[axis]);
    return part === undefined || isSame ? undefined : toText(part, withComma);
  });
  if (changes.every((text) => text === undefined)) return;

  const whole = element.attribute(key);
  const found = whole && findParts(whole.value);
  if (found) {
    // Where commas alone separate the parts, none can be decimal.
    const isSpaced = whole.value.split(/\s+/).length === 3;
    const splices = found.flatMap(({ text, from }, axis) => {
      const insert = isSpaced ? changes[axis] : changes[axis]?.replace(',', '.');
      return insert === undefined ? [] : { from, to: from + text.length, insert };
    });
    spliceValue(edit, element, whole, splices);
  } else if (!whole && prefersDots(element, key)) {
    changes.forEach((text, axis) => text && write(edit, element, `${key}.${AXES[axis]}`, text));
  } else {
    const parts = changes.map((text, axis) => text ?? formatNumber(current[axis]));
    write(edit, element, key, parts.join(' '));
  }
}

/** How far to look for an example to follow. */
const NEIGHBORS = 8;

/** True if it writes the vector as `key.x`, or has yet to and the nearest of its kind does. */
function prefersDots(element: LevelElement, key: string): boolean {
  const { file, index, rule } = element;
  const before = file.elements.slice(Math.max(0, index - NEIGHBORS), index + 1).reverse();
  const after = file.elements.slice(index + 1, index + 1 + NEIGHBORS);
  const model = [...before, ...after].find(
    (each) => each.rule === rule && attributesFor(each, key).length > 0,
  );
  return model !== undefined && !model.attribute(key);
}

/** After the last attribute, on a line of its own if each of the others has one. */
function add(edit: Edit, element: LevelElement, name: string, text: string): void {
  const { file, attributes } = element;
  const gaps = attributes.slice(1).map(({ gapStart, start }) => file.text.slice(gapStart, start));
  const gap = gaps.length > 0 && gaps.every((each) => /[\r\n]/.test(each)) ? gaps.at(-1) : ' ';
  const at = attributes.at(-1)?.end ?? element.start + 1 + element.tag.length;
  edit.splice(file, at, at, gap + formatAttribute(name, text, quoteNear(element)));
}

export function formatAttribute(name: string, value: Value, quote: string): string {
  const text = typeof value === 'object' ? value.map((part) => toText(part ?? 0)) : [toText(value)];
  return `${name}=${quote}${escapeValue(text.join(' '), quote)}${quote}`;
}

/** The quote that the element uses, or else the nearest before it. */
export function quoteNear({ file, index }: LevelElement): string {
  const nearby = file.elements.slice(Math.max(0, index - NEIGHBORS), index + 1);
  return nearby.findLast((each) => each.attributes.length > 0)?.attributes.at(-1)?.quote ?? '"';
}

/** The splices count in the value as it is read. Entities and line ends outside them stay as written. */
export function spliceValue(
  edit: Edit,
  { file }: LevelElement,
  { raw, quote, valueStart }: Attribute,
  splices: readonly Splice[],
): void {
  const offsets: number[] = [];
  for (const { 0: written, index } of raw.matchAll(/&[^;&\s]+;|\r\n|[^]/g)) {
    const meant = decodeValue(written);
    if (offsets.length > 0 || meant.trim()) offsets.push(...meant.split('').map(() => index));
  }
  const inFile = (offset: number): number => valueStart + (offsets[offset] ?? raw.length);
  for (const { from, to, insert } of splices) {
    edit.splice(file, inFile(from), inFile(to), escapeValue(insert, quote));
  }
}

const ESCAPES: Record<string, string> = { '&': '&amp;', '<': '&lt;', '"': '&quot;', "'": '&apos;' };

function escapeValue(text: string, quote: string): string {
  return text
    .replace(new RegExp(`[&<${quote}]`, 'g'), (character) => ESCAPES[character])
    .replace(/\p{Cc}/gu, ' ');
}

function toText(value: string | number, withComma = false): string {
  if (typeof value === 'string') return value;
  if (!Number.isFinite(value)) throw new GestureError(`${value} is no number for a level.`);
  const text = formatNumber(value);
  // `1,125` would not be read, as it could be a thousand and more.
  const local = text.replace('.', ',');
  return withComma && parseNumber(local) !== undefined ? local : text;
}

function hasDecimalComma(text: string | undefined): boolean {
  return /\d,\d/.test(text ?? '') && parseNumber(text) !== undefined;
}
