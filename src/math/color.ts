import { exp, ln } from './scalar';
import { vec3, type ReadonlyVec3 } from './vector';

/** Turns an sRGB colour, as levels write it, into an amount of light. */
export function toLinear(color: ReadonlyVec3, strength = 1): vec3 {
  const [red, green, blue] = Array.from(color, (part) => strength * decodeSrgb(part));
  return vec3.fromValues(red, green, blue);
}

function decodeSrgb(part: number): number {
  return part <= 0.04045 ? part / 12.92 : exp(2.4 * ln((part + 0.055) / 1.055));
}
