import { expect, test } from 'vitest';
import { holding } from '../../src/ecs/input';
import { Clock, MAX_TICKS_PER_FRAME } from '../../src/page/clock';
import { startFlight } from '../support/flight';

test('three seconds give the same state at 30, 60 and 144 frames a second', async () => {
  const results = [];
  for (const rate of [30, 60, 144]) {
    const { simulation, world } = await startFlight('levels/space.xml');
    const clock = new Clock(() => false);
    for (let frame = 0; frame < 3 * rate; frame++) {
      for (let due = clock.advance(1 / rate); due > 0; due--) simulation.tick(holding(['Numpad5']));
    }
    results.push([world.tick, simulation.hash()]);
  }
  expect(results).toEqual(Array(3).fill([180, results[0][1]]));
});

test('the blend is the part of a tick left over', () => {
  const clock = new Clock(() => false);
  expect(clock.advance(2.25 / 60)).toBe(2);
  expect(clock.blend).toBeCloseTo(0.25, 12);
});

test('a long stall is not caught up, then or later', () => {
  const clock = new Clock(() => false);
  expect(clock.advance(10)).toBe(MAX_TICKS_PER_FRAME);
  expect(clock.advance(1 / 60)).toBe(1);
});
