import { expect, test } from 'vitest';
import { rotate } from '../../src/math/rotation';
import { expectNear } from '../support/expect-near';
import { fly, startFlight } from '../support/flight';
import { collisions } from './scene';

test.each([
  ['F', -1],
  ['J', 1],
])('%s knocks the roly-poly over, and it gets up', async (key, side) => {
  const { run } = await startFlight('levels/roly-poly.xml');
  const up = (report) => rotate([], [0, 1, 0], report.entities.body.rotation);
  expect(side * up(run(2, [key]))[2]).toBeGreaterThan(0.95);
  expectNear(up(run(10)), [0, 1, 0], 0.02);
});

test('every exhibit in the gallery does what its label says', async () => {
  const report = await fly('levels/collisions.xml', 9);
  expect(Math.abs(report.entities.beam.angularVelocity[0])).toBeGreaterThan(0.1);
  expect(report.entities['second mine']).toBeUndefined();
  for (const name of ['curtain', 'ghost', 'upper'])
    expect(collisions(report, name)).toHaveLength(1);
  expect(collisions(report, 'player')).toEqual([]);
});
