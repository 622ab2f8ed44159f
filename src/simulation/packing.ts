/** Plain data as bytes: CBOR in a zlib stream. It keeps -0, NaN, typed arrays, maps and sets. */
import { Tokenizer, type Token } from 'cborg';
import { decode, encode } from 'cborg/extended';
import { Unzlib, zlibSync } from 'fflate';

/** A body takes about 300 bytes. */
export const MAX_UNPACKED_MEGABYTES = 256;

/** One byte can stand for an object that takes a hundred. A typed array counts as one value. */
const MAX_VALUES = 5_000_000;

/** This much unpacks to 16 MB at most, so the limit is never passed by far. */
const CHUNK_BYTES = 16_384;

export class TooLarge extends Error {}

export function pack(data: unknown): Uint8Array {
  const bytes = encode(data);
  checkSize(bytes.length, MAX_UNPACKED_MEGABYTES);
  // What could not be read back must not be written.
  if (bytes.length > MAX_VALUES) for (const tokens = counted(bytes); !tokens.done();) tokens.next();
  // Most of a world is noisy numbers, which trying harder would not shrink.
  return zlibSync(bytes, { level: 1 });
}

/** Throws if the bytes are not packed data, and `TooLarge` past the limits. */
export function unpack(packed: Uint8Array, maxMegabytes = MAX_UNPACKED_MEGABYTES): unknown {
  const chunks: Uint8Array[] = [];
  let length = 0;
  const stream = new Unzlib((chunk) => {
    checkSize((length += chunk.length), maxMegabytes);
    chunks.push(chunk);
  });
  for (let at = 0; at < packed.length; at += CHUNK_BYTES) {
    stream.push(packed.subarray(at, at + CHUNK_BYTES), at + CHUNK_BYTES >= packed.length);
  }

  const bytes = new Uint8Array(length);
  let at = 0;
  for (const chunk of chunks.splice(0)) {
    bytes.set(chunk, at);
    at += chunk.length;
  }
  return decode(bytes, { tokenizer: counted(bytes) });
}

function checkSize(bytes: number, maxMegabytes: number): void {
  if (bytes <= maxMegabytes * 1e6) return;
  throw new TooLarge(`it unpacks to more than the limit of ${maxMegabytes} MB`);
}

function counted(bytes: Uint8Array): Pick<Tokenizer, 'done' | 'pos' | 'next'> {
  const tokens = new Tokenizer(bytes, { allowUndefined: true });
  let count = 0;
  return {
    done: () => tokens.done(),
    pos: () => tokens.pos(),
    next(): Token {
      if (++count <= MAX_VALUES) return tokens.next();
      throw new TooLarge(`it has more than the limit of ${MAX_VALUES.toLocaleString('en')} values`);
    },
  };
}
