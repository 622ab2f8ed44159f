import { expect, test } from 'vitest';
import { rotate, rotationBetween } from '../../src/math/rotation';

test.each([
  { from: [1, 0, 0], to: [0, 0.6, 0.8] },
  { from: [1, 0, 0], to: [1, 1e-9, 0] },
  { from: [0, 1, 0], to: [0, 1, 0] },
  { from: [0, 1, 0], to: [0, -1, 0] },
  { from: [0.6, 0, 0.8], to: [-0.6, 0, -0.8] },
])('the turn from $from to $to is right to 64 bits', ({ from, to }) => {
  const turned = rotate([], from, rotationBetween([], from, to));
  expect(turned).toEqual(to.map((part) => expect.closeTo(part, 14)));
});
