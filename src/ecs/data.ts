/**
 * Plain data, which is all that a snapshot holds: numbers, text, flags, arrays, typed arrays, maps,
 * sets and object literals. No part may hold itself, and one that stands twice is copied twice.
 */
import { Hasher } from '../math/hasher';

/** Deeper than this, the data most likely holds itself. */
const MAX_DEPTH = 200;

type Kind = 'primitive' | 'numbers' | 'array' | 'map' | 'set' | 'object';

function kindOf(value: unknown, depth: number): Kind {
  if (depth > MAX_DEPTH) throw new Error('it holds itself');
  if (value === null || ['number', 'string', 'boolean', 'undefined'].includes(typeof value))
    return 'primitive';
  if (ArrayBuffer.isView(value)) return 'numbers';
  if (Array.isArray(value)) return 'array';
  if (value instanceof Map) return 'map';
  if (value instanceof Set) return 'set';
  if (Object.getPrototypeOf(value) === Object.prototype) return 'object';
  throw new Error(`it holds a ${value?.constructor?.name ?? 'value'}, which is not plain data`);
}

/** True if both are maps, say, or both numbers. Arrays are alike, typed or not. */
export function isSameKind(a: unknown, b: unknown): boolean {
  const [first, second] = [a, b].map((value) => kindOf(value, 0).replace('numbers', 'array'));
  return first === second && typeof a === typeof b;
}

/** A copy that shares nothing with the original. Throws if any part is not plain data. */
export function copyData<Data>(data: Data): Data {
  return copy(data, 0) as Data;
}

type Replace = (text: string) => string | undefined;

/** A copy with each piece of text replaced. */
export function replaceInData<Data>(data: Data, replace: Replace): Data {
  return copy(data, 0, replace) as Data;
}

function copy(value: unknown, depth: number, replace?: Replace): unknown {
  const copyPart = (part: unknown): unknown => copy(part, depth + 1, replace);
  switch (kindOf(value, depth)) {
    case 'primitive':
      return replace && typeof value === 'string' ? replace(value) : value;
    case 'numbers':
      return (value as Float64Array).slice();
    case 'array':
      return Array.from(value as unknown[], copyPart);
    case 'map':
      return new Map(Array.from(value as Map<unknown, unknown>, copyPart) as [unknown, unknown][]);
    case 'set':
      return new Set(Array.from(value as Set<unknown>, copyPart));
    case 'object':
      return Object.fromEntries(
        Object.entries(value as object).map(([key, part]) => [key, copyPart(part)]),
      );
  }
}

/** An object's keys count in any order, and one that is `undefined` counts as absent. */
export function hashData(hasher: Hasher, value: unknown, depth = 0): void {
  const kind = kindOf(value, depth);
  if (typeof value === 'number') return hasher.addNumber(value);
  if (kind === 'primitive') return hasher.addText(`${typeof value} ${value}`);

  const parts =
    kind === 'object'
      ? Object.entries(value as object)
          .filter(([, part]) => part !== undefined)
          .sort(([a], [b]) => (a < b ? -1 : 1))
      : [...(value as Iterable<unknown>)];
  hasher.addNumber(parts.length);
  for (const part of parts) hashData(hasher, part, depth + 1);
}

/** Equal for equal data. */
export function digestData(data: unknown): string {
  const hasher = new Hasher();
  hashData(hasher, data);
  return hasher.digest();
}

/** What an object or a map's entry takes besides its contents. */
const OVERHEAD_BYTES = 32;

/** Roughly the bytes that it takes in memory. Text is taken to be shared. */
export function sizeOfData(data: unknown): number {
  if (typeof data !== 'object' || data === null) return 8;
  if (ArrayBuffer.isView(data)) return OVERHEAD_BYTES + data.byteLength;
  const parts = Symbol.iterator in data ? (data as Iterable<unknown>) : Object.values(data);
  let bytes = OVERHEAD_BYTES;
  for (const part of parts) bytes += sizeOfData(part);
  return bytes;
}
