/**
 * Functions that give the same bits everywhere. The last bits of `Math.sin`, `Math.exp` and `**`
 * differ between JavaScript engines, which would make a flight differ between Node and a browser.
 */
import atan2 from '@stdlib/math-base-special-atan2';

export { default as cbrt } from '@stdlib/math-base-special-cbrt';
export { default as cos } from '@stdlib/math-base-special-cos';
export { default as exp } from '@stdlib/math-base-special-exp';
export { default as expm1 } from '@stdlib/math-base-special-expm1';
export { default as ln } from '@stdlib/math-base-special-ln';
export { default as sin } from '@stdlib/math-base-special-sin';
export { atan2 };

/** Forgives a cosine that rounding has pushed past ±1. */
export function acos(cosine: number): number {
  const safe = clamp(cosine, -1, 1);
  return atan2(Math.sqrt((1 - safe) * (1 + safe)), safe);
}

export function radians(angle: number): number {
  return (angle * Math.PI) / 180;
}

export function degrees(angle: number): number {
  return (angle * 180) / Math.PI;
}

export function clamp(value: number, min: number, max: number): number {
  return Math.min(Math.max(value, min), max);
}

export function lerp(from: number, to: number, fraction: number): number {
  return from + (to - from) * fraction;
}
