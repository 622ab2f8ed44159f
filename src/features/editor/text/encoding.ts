/** Bytes to text and back, in the encoding that the file came in. */
import { getBOMEncoding, legacyHookDecode } from '@exodus/bytes/encoding-lite.js';
import { utf16fromStringLoose } from '@exodus/bytes/utf16.js';

/** The encoding that a file's byte-order mark names. A file with no mark is UTF-8. */
export type ByteOrderMark = ReturnType<typeof getBOMEncoding>;

export function decode(bytes: Uint8Array): { text: string; mark: ByteOrderMark } {
  return { text: legacyHookDecode(bytes), mark: getBOMEncoding(bytes) };
}

export function encode(text: string, mark: ByteOrderMark): Uint8Array {
  const marked = mark ? `\uFEFF${text}` : text;
  if (mark === 'utf-16le') return utf16fromStringLoose(marked, 'uint8-le');
  if (mark === 'utf-16be') return utf16fromStringLoose(marked, 'uint8-be');
  return new TextEncoder().encode(marked);
}

export function isSameBytes(a: Uint8Array | undefined, b: Uint8Array | undefined): boolean {
  if (!a || !b || a === b) return a === b;
  return a.length === b.length && a.every((byte, index) => byte === b[index]);
}
