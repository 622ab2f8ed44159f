import { expect, test } from 'vitest';
import { positionOf, velocityOf } from '../../src/components/body';
import { Gravity } from '../../src/components/gravity';
import { TICK_SECONDS } from '../../src/ecs';
import { expectNear } from '../support/expect-near';
import { createScene } from './random-scene';
import { minus, plus, times } from './scene';

test.each([
  ['of a short range', [15, 40]],
  ['of no limit', [undefined]],
  ['of every range', [5, 40, 300, 1e200, undefined]],
])("60 wells %s pull each body by the sum of Newton's law", (_, ranges) => {
  const { world, random, within, spawn, start } = createScene(7);
  const origin = [5000, -300, 0];
  const ghost = (size) =>
    spawn({ position: within(size, origin), model: 0, collider: { collidesWith: 0 } });
  // Most are outside the wells' grid. The wells are bodies too, and do not pull themselves.
  const others = Array.from({ length: 1500 }, () => ghost(220));
  const wells = Array.from({ length: 60 }, () => ({
    body: ghost(120),
    strength: random.between(-20, 100),
    actionRadius: random.pick(ranges),
  }));
  for (const { body, ...values } of wells) world.add(body, Gravity, values);

  const bodies = [...others, ...wells.map(({ body }) => body)];
  const pulls = bodies.map((body) =>
    wells.reduce(
      (sum, { body: well, strength, actionRadius = Infinity }) => {
        const offset = minus(positionOf(world, well), positionOf(world, body));
        const distance = Math.hypot(...offset);
        if (well === body || distance > actionRadius) return sum;
        return plus(sum, times(offset, strength / distance ** 3));
      },
      [0, 0, 0],
    ),
  );
  start().tick();

  expect(pulls.filter(([x]) => x !== 0).length).toBeGreaterThan(100);
  bodies.forEach((body, index) => {
    expectNear(velocityOf(world, body), times(pulls[index], TICK_SECONDS), 1e-12);
  });
});
