/** What an element's attributes come to, with its prefab's and the defaults, from the text alone. */
import type { AnyField } from '../../../ecs/fields';
import { BadValue } from '../../../level/diagnostic';
import { Prefab } from '../../../level/elements';
import { mirrorPart, readValue, type VectorField } from '../../../level/read/values';
import { ZERO } from '../../../math/vector';
import type { Attribute, LevelElement } from './element';

export const AXES = ['x', 'y', 'z'] as const;

export function isVector(field: AnyField | undefined): field is VectorField {
  return field?.kind === 'vector' || field?.kind === 'rotation';
}

/** What it inherits from, nearest first: its prefabs, or for a component those prefabs' own. */
export function basesOf(element: LevelElement): LevelElement[] {
  const { rule, parent, file } = element;
  if (rule?.once && parent) {
    return basesOf(parent).flatMap(({ children }) => children.filter((each) => each.rule === rule));
  }
  if (rule?.fields.prefab !== Prefab.fields.prefab) return [];

  // A set grows while it is walked, and ends a cycle.
  const lineage = new Set([element]);
  for (const each of lineage) {
    const name = each.attribute('prefab')?.value;
    lineage.add((name && file.level.declared('Prefab').get(name)) || each);
  }
  return [...lineage].slice(1);
}

/** The attributes that give a field: one, or for a vector in dotted form up to three. */
export function attributesFor(element: LevelElement, key: string): Attribute[] {
  const { rule } = element;
  return element.attributes.filter(
    ({ name }) => rule?.attributes.get(name.toLowerCase())?.key === key,
  );
}

/** The element or the nearest of its bases that writes a field. A name is never inherited. */
export function writerOf(element: LevelElement, key: string): LevelElement | undefined {
  const isName = element.rule?.fields[key]?.kind === 'name';
  const lineage = isName ? [element] : [element, ...basesOf(element)];
  return lineage.find((each) => attributesFor(each, key).length > 0);
}

/** True for an optional field that nothing writes, which is not the same as zero. */
export function isUnset(element: LevelElement, key: string): boolean {
  return !!element.rule?.fields[key].optional && !writerOf(element, key);
}

/** The text of a field that is no vector, as the element or its prefab writes it. */
export function textOf(element: LevelElement, key: string): string | undefined {
  return writerOf(element, key)?.attribute(key)?.value;
}

/** In the level's units. Text that is no number counts as the default. */
export function numberOf(element: LevelElement, key: string): number | undefined {
  return parseNumber(textOf(element, key)) ?? (element.rule?.fields[key]?.default as number);
}

/** A vector or a rotation's angles, in the level's units and the axes of a file. */
export function partsOf(element: LevelElement, key: string, file = element.file): number[] {
  const field = element.rule!.fields[key] as VectorField;
  let parts = Array.from(field.default ?? ZERO);
  for (const each of [element, ...basesOf(element)].reverse()) {
    const written = writtenParts(each, key);
    parts = inOtherHand(each, key, parts).map((part, axis) => parseNumber(written[axis]) ?? part);
    parts = inOtherHand(each, key, parts);
  }
  return inOtherHand({ rule: element.rule, file }, key, parts);
}

/** The text of each part of a vector that the element itself writes. */
export function writtenParts(element: LevelElement, key: string): (string | undefined)[] {
  const whole = element.attribute(key)?.value;
  if (whole === undefined) return AXES.map((axis) => element.attribute(`${key}.${axis}`)?.value);
  return findParts(whole)?.map(({ text }) => text) ?? [];
}

/** From right-handed axes to those of the element's file, or back. */
export function inOtherHand(
  element: Pick<LevelElement, 'rule' | 'file'>,
  key: string,
  parts: ArrayLike<number>,
): number[] {
  const field = element.rule!.fields[key] as VectorField;
  const { isLeftHanded } = element.file;
  return Array.from(parts, (part, axis) => (isLeftHanded ? mirrorPart(part, field, axis) : part));
}

/** Where the three numbers stand in a vector's text. Spaces split it if they give three, or else commas. */
export function findParts(text: string): { text: string; from: number }[] | undefined {
  const split = (pattern: RegExp): { text: string; from: number }[] =>
    Array.from(text.matchAll(pattern), (match) => ({ text: match[0], from: match.index }));
  return [split(/[^\s,](?:\S*[^\s,])?/g), split(/[^\s,]+/g)].find((parts) => parts.length === 3);
}

const ANY_NUMBER: AnyField = { kind: 'number', doc: '' };

/** As the loader reads it, so `1,5` is 1.5. */
export function parseNumber(text: string | undefined): number | undefined {
  if (text === undefined || problemWith(text, ANY_NUMBER)) return undefined;
  return readValue(text, ANY_NUMBER, { isLeftHanded: false, codeType: undefined }) as number;
}

/** What the loader would say of this text for a field, if anything. */
export function problemWith(text: string, field: AnyField, codeType?: string): string | undefined {
  try {
    readValue(text, field, { isLeftHanded: false, codeType });
    return undefined;
  } catch (error) {
    if (error instanceof BadValue) return error.message;
    throw error;
  }
}

const SHORT = new Intl.NumberFormat('en', { useGrouping: false, maximumFractionDigits: 12 });

/** With no exponent, negative zero or noise: `12.5`, never `-7.0e-15`. Callers round to what matters. */
export function formatNumber(value: number): string {
  const text = SHORT.format(Number(value.toPrecision(15)));
  return text === '-0' ? '0' : text;
}
