import { expect } from 'vitest';

/** Checks that two numbers, or two vectors, are no further apart than `tolerance`. */
export function expectNear(actual, expected, tolerance) {
  const [got, wanted] = [actual, expected].map((value) =>
    typeof value === 'number' ? [value] : Array.from(value),
  );
  expect(got).toHaveLength(wanted.length);
  const distance = Math.hypot(...got.map((part, index) => part - wanted[index]));
  expect(distance, `distance from (${got}) to (${wanted})`).toBeLessThanOrEqual(tolerance);
}
