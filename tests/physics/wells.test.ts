import { expect, test } from 'vitest';
import { positionOf, velocityOf } from '../../src/components/body';
import { Gravity } from '../../src/components/gravity';
import { TICK_SECONDS } from '../../src/ecs';
import { WellGrid } from '../../src/physics/weights/well-grid';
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

test.each([NaN, Infinity, -Infinity, 0])(
  'a well of strength %d leaves bodies alone',
  (strength) => {
    for (const count of [1, 2]) {
      const { world, spawn, start } = createScene(1);
      const rock = spawn({ position: [0, 0, 0], velocity: [1, 0, 0] });
      const wells = [50, -50].slice(0, count).map((y) => spawn({ position: [0, y, 0] }));
      for (const well of wells) world.add(well, Gravity, { strength: 1 });
      const simulation = start();
      for (const well of wells) world.get(well, Gravity).strength = strength;
      expect(simulation.tick()).toEqual([]);
      expect(velocityOf(world, rock)).toEqual([1, 0, 0]);
    }
  },
);

test("the pull at the edge of a well's range does not depend on the size of the grid", () => {
  const { random } = createScene(1);
  for (let trial = 0; trial < 200; trial++) {
    // The middle well's range ends about where two cells meet, far from the grid's corner.
    const range = random.between(5, 10);
    const edge = random.between(-1e-4, 1e-4);
    const wells = [-1e12, edge - range, 1e12].map((x, entity) => ({
      entity,
      position: [x, 0, 0],
      strength: 1,
      rangeSquared: range * range,
      coreCubed: 1,
    }));
    const [coarse, fine] = [1, 32].map((bodyCount) => {
      const grid = new WellGrid();
      const pull = [0, 0, 0];
      grid.update(wells, bodyCount);
      grid.pullAt(pull, [edge - 1e-6, 0, 0]);
      return pull;
    });
    expect(coarse[0]).toBeLessThan(0);
    expect(fine).toEqual(coarse);
  }
});
