import fc from 'fast-check';
import { expect, test } from 'vitest';
import { holding } from '../../src/ecs/input';
import { Playback } from '../../src/simulation/replay/playback';
import { Timeline } from '../../src/simulation/timeline';
import { startFlight } from '../support/flight';
import { shipWith } from '../support/player';

const LEVEL = shipWith('<Motor key="W" force="1 0 0"/><Motor key="A" torque="0 1 0"/>');
const MINUTE = 3600;

/** Flies on changing keys, and gives the hash at each of the `noted` ticks. */
function flyOn(flight, timeline, ticks, noted = [], keys = ['KeyW', 'KeyA']) {
  const hashes = new Map();
  for (let count = 0; count < ticks; count++) {
    const input = holding([keys[Math.floor(flight.ticks / 47) % keys.length]]);
    flight.tick(input);
    timeline.note(input);
    if (noted.includes(flight.ticks)) hashes.set(flight.ticks, flight.simulation.hash());
  }
  return hashes;
}

/** Gives how many ticks had to be simulated. */
function seek(timeline, tick) {
  const steps = timeline.jumpTowards(tick);
  for (let step = 0; step < steps; step++) timeline.step();
  return steps;
}

const ticksBetween = (min, max) => fc.sample(fc.integer({ min, max }), { seed: 1, numRuns: 20 });

test('any tick of the last minute comes back exactly, in any order', async () => {
  const { flight } = await startFlight(LEVEL);
  const timeline = new Timeline(flight);
  const ticks = ticksBetween(5000 - MINUTE, 5000);
  const hashes = flyOn(flight, timeline, 5000, ticks);

  for (const tick of ticks) {
    expect(seek(timeline, tick)).toBeLessThan(30);
    expect(flight.simulation.hash()).toBe(hashes.get(tick));
  }
  seek(timeline, 0);
  expect(5000 - flight.ticks).toBeGreaterThanOrEqual(MINUTE);
  expect(5000 - flight.ticks).toBeLessThan(MINUTE + 60);
});

test('flying on after a rewind replaces what came later, in the recording too', async () => {
  const { flight, level } = await startFlight(LEVEL);
  const timeline = new Timeline(flight);
  flyOn(flight, timeline, 300);
  seek(timeline, 100);
  const hashes = flyOn(flight, timeline, 70, [155, 170], ['KeyA']);

  expect(timeline.last).toBe(170);
  seek(timeline, 155);
  expect(flight.simulation.hash()).toBe(hashes.get(155));
  seek(timeline, 300);
  const playback = new Playback(level, flight.recording());
  while (!playback.isDone) playback.step();
  expect(playback.flight.simulation.hash()).toBe(hashes.get(170));
});

test.each([
  [8, MINUTE],
  [2.5, 1],
])('a budget of %s keyframes is kept', async (keyframes, reach) => {
  const { flight } = await startFlight(LEVEL);
  flight.tick();
  const budget = keyframes * new Timeline(flight).bytes;
  const timeline = new Timeline(flight, undefined, budget);
  for (let round = 0; round < 300; round++) {
    flyOn(flight, timeline, 30);
    expect(timeline.bytes).toBeLessThanOrEqual(budget);
  }
  const { ticks, simulation } = flight;
  const hash = simulation.hash();
  expect(ticks - timeline.first).toBeGreaterThanOrEqual(reach);
  seek(timeline, 0);
  seek(timeline, ticks);
  expect(simulation.hash()).toBe(hash);
});

test('a replay seeks as quickly anywhere that it has been', async () => {
  const { flight, level } = await startFlight(LEVEL);
  const ticks = ticksBetween(1, 5000);
  const hashes = flyOn(flight, new Timeline(flight), 5000, ticks);
  const playback = new Playback(level, flight.recording());
  const timeline = new Timeline(playback.flight, playback);

  expect(seek(timeline, 9999)).toBe(5000);
  for (const tick of ticks) {
    expect(seek(timeline, tick)).toBeLessThan(30);
    expect(playback.flight.simulation.hash()).toBe(hashes.get(tick));
  }
  expect(playback.hasDiverged).toBe(false);
});
