import type { Picture } from './mesh';

/** The first bytes of PNG, JPEG and WebP files, read as Latin-1. */
const SIGNATURES = /^(?:\x89PNG|\xFF\xD8\xFF|RIFF.{4}WEBP)/s;

/** Throws if the bytes are in no format that browsers are sure to decode. */
export function toPicture(name: string, bytes: Uint8Array): Picture {
  if (SIGNATURES.test(String.fromCharCode(...bytes.subarray(0, 12)))) return { name, bytes };
  throw new Error(`the picture "${name}" is not a PNG, JPEG or WebP file`);
}
