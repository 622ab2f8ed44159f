import { expect, test } from 'vitest';
import { Quality } from '../../src/render/quality';

function play(quality, framesPerSecond, seconds) {
  for (let frame = 0; frame < framesPerSecond * seconds; frame++)
    quality.noteFrame(1 / framesPerSecond);
  return quality.name;
}

test('steps down one level at a time while frames run long', () => {
  const quality = new Quality();
  expect([play(quality, 16, 1), play(quality, 16, 1), play(quality, 16, 5)]).toEqual([
    'medium',
    'low',
    'low',
  ]);
});

test.each([30, 60, 144])('stays high at %i frames a second, through a stall', (rate) => {
  const quality = new Quality();
  play(quality, rate, 2);
  quality.noteFrame(5);
  expect(play(quality, rate, 5)).toBe('high');
});

test('without a GPU, stills are high and the first moving frame is low', () => {
  const quality = new Quality(true);
  quality.noteFrame(0);
  expect(quality.name).toBe('high');
  quality.noteFrame(1 / 60);
  expect(quality.name).toBe('low');
});

test('a pinned quality stays, and an unknown one is refused', () => {
  const quality = new Quality(true);
  quality.pin('Medium');
  expect(play(quality, 5, 10)).toBe('medium');
  expect(() => quality.pin('ultra')).toThrow('"ultra" is not one of low, medium, high');
});
