import { expect, test } from 'vitest';
import { readAddress } from '../../src/page/address';
import { Clock, MAX_TICKS_PER_FRAME } from '../../src/page/clock';

function ticksInASecond(clock, framesPerSecond) {
  let ticks = 0;
  for (let frame = 0; frame < framesPerSecond; frame++) ticks += clock.advance(1 / framesPerSecond);
  return ticks;
}

test.each([30, 60, 144])('a second at %i frames a second is 60 ticks', (rate) => {
  const clock = new Clock(() => false);
  expect(ticksInASecond(clock, rate)).toBe(60);
});

test.each([
  [0.25, 15],
  [4, 240],
])('at speed %f a second is %i ticks, even at 30 frames a second', (speed, ticks) => {
  const clock = new Clock(() => false);
  clock.speed = speed;
  expect(ticksInASecond(clock, 30)).toBe(ticks);
});

test('a stall is not caught up with', () => {
  const clock = new Clock(() => false);
  expect([clock.advance(10), clock.advance(1 / 60)]).toEqual([MAX_TICKS_PER_FRAME, 1]);
});

test('time that passes while the clock is held is not owed afterwards', () => {
  let isHeld = true;
  const clock = new Clock(() => isHeld);
  expect(ticksInASecond(clock, 60)).toBe(0);
  isHeld = false;
  expect(clock.advance(1 / 60)).toBe(1);
});

test('a pause keeps the blend, and a step shows the whole of one more tick', () => {
  const clock = new Clock(() => false);
  clock.advance(0.25 / 60);
  clock.paused = true;
  expect([clock.advance(1), clock.blend]).toEqual([0, 0.25]);
  clock.step();
  expect([clock.advance(1), clock.blend, clock.advance(1)]).toEqual([1, 1, 0]);
});

test.each([
  [{}, false],
  [{ speed: 4 }, false],
  [{ speed: 0.5 }, true],
  [{ paused: true }, true],
])('ticks of a clock set to %j are slowed: %s', (settings, isSlowed) => {
  expect(Object.assign(new Clock(() => false), settings).isSlowed).toBe(isSlowed);
});

test('the address gives the level and the time to stop at', () => {
  expect(readAddress('?level=ring-run&at=2.5')).toMatchObject({ level: 'ring-run', at: 2.5 });
  expect(readAddress('?at=0').at).toBe(0);
  expect(readAddress('')).toMatchObject({ level: undefined, at: undefined });
});

test.each(['soon', '', '-1', '1e9'])('at=%s is refused', (text) => {
  expect(() => readAddress(`?at=${text}`)).toThrow(`from 0 to 3600 seconds, but it is "${text}"`);
});
