import { expect, test } from 'vitest';
import { formatDistance, formatSigned, formatTime } from '../../src/ui/format';

test.each([
  [0, '0:00.00'],
  [9.999, '0:09.99'],
  [59.999, '0:59.99'],
  [62.35, '1:02.35'],
  [3600, '60:00.00'],
])('%f seconds are %s', (seconds, text) => {
  expect(formatTime(seconds)).toBe(text);
});

test.each([
  [12.4, '12 m'],
  [999.7, '1.0 km'],
  [99_990, '100 km'],
  [1e9, '1,000,000 km'],
])('%f metres are %s', (metres, text) => {
  expect(formatDistance(metres)).toBe(text);
});

test('a number that rounds to zero has no sign', () => {
  expect([3.2, -3.2, -0.2].map((value) => formatSigned(value))).toEqual(['+3', '−3', '0']);
});
