/**
 * Functions that give the same bits everywhere. The last bits of `Math.sin`, `Math.exp` and `**`
 * differ between JavaScript engines, which would make a flight differ between Node and a browser.
 */
import atan2 from '@stdlib/math-base-special-atan2';

/** A repeatable `Math.cbrt`. */
export { default as cbrt } from '@stdlib/math-base-special-cbrt';
/** A repeatable `Math.cos`. */
export { default as cos } from '@stdlib/math-base-special-cos';
/** A repeatable `Math.exp`. */
export { default as exp } from '@stdlib/math-base-special-exp';
/** A repeatable `Math.expm1`. */
export { default as expm1 } from '@stdlib/math-base-special-expm1';
/** A repeatable `Math.log`. */
export { default as ln } from '@stdlib/math-base-special-ln';
/** A repeatable `Math.sin`. */
export { default as sin } from '@stdlib/math-base-special-sin';
/** A repeatable `Math.atan2`. */
export { atan2 };

/** A repeatable `Math.acos`. It forgives a cosine that rounding has pushed past ±1. */
export function acos(cosine: number): number {
  const safe = clamp(cosine, -1, 1);
  return atan2(Math.sqrt((1 - safe) * (1 + safe)), safe);
}

/** From degrees. */
export function radians(angle: number): number {
  return (angle * Math.PI) / 180;
}

/** From radians. */
export function degrees(angle: number): number {
  return (angle * 180) / Math.PI;
}

/** The nearest value from `min` to `max`. */
export function clamp(value: number, min: number, max: number): number {
  return Math.min(Math.max(value, min), max);
}

/** `from` at a fraction of 0, and `to` at 1. */
export function lerp(from: number, to: number, fraction: number): number {
  return from + (to - from) * fraction;
}
