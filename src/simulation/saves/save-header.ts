/** The first line of a save. A worker writes it too, so it needs nothing of the game. */
import { Hasher } from '../../math/hasher';

export const SAVE_FORMAT = 'driftwing-save';
export const SAVE_VERSION = 1;

export function withHeader(body: Uint8Array): Uint8Array<ArrayBuffer> {
  const header = new TextEncoder().encode(`${SAVE_FORMAT} ${SAVE_VERSION} ${checksumOf(body)}\n`);
  const file = new Uint8Array(header.length + body.length);
  file.set(header);
  file.set(body, header.length);
  return file;
}

export function checksumOf(bytes: Uint8Array): string {
  const hasher = new Hasher();
  hasher.addNumbers(bytes);
  return hasher.digest();
}
