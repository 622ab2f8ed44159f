import { vec3 } from '../math/vector';
import type { ReadonlyVec3 } from '../math/vector';

/** The same as in prelude.glsl. */
const GAMMA = 2.2;

/** Turns a colour as levels write it into an amount of light. */
export function toLinear(color: ReadonlyVec3, strength = 1): vec3 {
  const [red, green, blue] = Array.from(color, (part) => strength * part ** GAMMA);
  return vec3.fromValues(red, green, blue);
}
