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
  const quality = new Quality({ isSoftware: true });
  quality.noteFrame(0);
  expect(quality.name).toBe('high');
  quality.noteFrame(1 / 60);
  expect(quality.name).toBe('low');
});

test.each([
  [{ gigabytes: 8 }, 'high'],
  [{ gigabytes: 2 }, 'medium'],
  [{ isHandheld: true }, 'medium'],
  [{ isHandheld: true, gigabytes: 8 }, 'medium'],
  [{ isHandheld: true, gigabytes: 2 }, 'low'],
])('%o starts at %s, and goes back to it when unpinned', (device, name) => {
  const quality = new Quality(device);
  expect(quality.name).toBe(name);
  quality.pin('high');
  quality.stepDown();
  expect(quality.name).toBe('high');
  quality.pin();
  expect(quality.name).toBe(name);
});

test('a pinned quality stays, and an unknown one is refused', () => {
  const quality = new Quality({ isSoftware: true });
  quality.pin('Medium');
  expect(play(quality, 5, 10)).toBe('medium');
  expect(() => quality.pin('ultra')).toThrow('"ultra" is not one of low, medium, high');
});
