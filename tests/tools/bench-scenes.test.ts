/** The benchmark takes too long to test, but its scenes should not go stale unnoticed. */
import { expect, onTestFinished, test } from 'vitest';
import { startDriftwing } from '../bench/bundled/driftwing';
import { belt, busyBelt, pile } from '../bench/scenes';

test.each([
  ['belt', belt(200), 200],
  ['busy belt', busyBelt(2000), 2000 + 64 + 1],
  ['pile', pile(1000), 1000 + 5],
])('the %s has its bodies', async (_, xml, count) => {
  const { world, step, census } = await startDriftwing(xml);
  onTestFinished(() => world.dispose());
  step();
  expect(census().bodies).toBe(count);
});
