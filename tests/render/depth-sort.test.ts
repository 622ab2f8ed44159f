import fc from 'fast-check';
import { expect, test } from 'vitest';
import { Random } from '../../src/math/random';
import { MAX_EXTRA_RUNS, sortBackToFront, SortedRows } from '../../src/render/gpu/depth-sort';
import { Rows } from '../../src/render/gpu/rows';

function listOf(distances, isAdditive = false) {
  const rows = new Rows({ a_Distance: 1 });
  for (const distance of distances) rows.push(distance);
  return new SortedRows(rows, (data, start) => data[start], isAdditive);
}

/** Each row as it is drawn. */
function draw(lists) {
  const runs = sortBackToFront(lists);
  const drawn = runs.flatMap(({ list, first, count }) =>
    Array.from(lists[list].rows.data.subarray(first, first + count), (distance) => ({
      list,
      distance,
    })),
  );
  return { runs, drawn };
}

test('every row is drawn once, and before all nearer ones unless both only add light', () => {
  const list = fc.tuple(fc.array(fc.nat(40), { maxLength: 20 }), fc.boolean());
  const property = fc.property(fc.array(list, { maxLength: 6 }), (specs) => {
    const { drawn } = draw(specs.map((spec) => listOf(...spec)));
    specs.forEach(([distances], index) => {
      const own = drawn.filter((row) => row.list === index).map((row) => row.distance);
      expect(own.toSorted()).toEqual(distances.toSorted());
    });
    const isAdded = (row) => specs[row.list][1];
    return drawn.every((row, at) =>
      drawn
        .slice(at)
        .every((next) => next.distance <= row.distance || (isAdded(row) && isAdded(next))),
    );
  });
  fc.assert(property, { seed: 1, numRuns: 300 });
});

test('the passes of one glass keep their order, instance by instance', () => {
  const { drawn } = draw([listOf([5, 9]), listOf([5, 9], true)]);
  expect(drawn.map(({ list, distance }) => `${distance}:${list}`).join(' ')).toBe(
    '9:0 9:1 5:0 5:1',
  );
});

test('added light alone takes a draw for each list, as do lists that lie apart', () => {
  expect(draw([listOf([1, 5, 3], true), listOf([2, 6, 4], true)]).runs).toHaveLength(2);
  expect(draw([listOf([1, 3, 2]), listOf([8, 9, 7])]).runs).toHaveLength(2);
});

test('a crowd takes a bounded number of draws, and only near neighbours swap', () => {
  const random = new Random(1);
  const crowd = () => listOf(Array.from({ length: 5000 }, () => random.between(100, 1000)));
  const { runs, drawn } = draw([crowd(), crowd(), crowd()]);
  expect(drawn).toHaveLength(15_000);
  expect(runs.length).toBeLessThanOrEqual(MAX_EXTRA_RUNS + 3);

  let nearest = Infinity;
  let worst = 1;
  for (const { distance } of drawn) {
    nearest = Math.min(nearest, distance);
    worst = Math.max(worst, distance / nearest);
  }
  expect(worst).toBeLessThan(1.07);
});

test.each([0, NaN, -3, Infinity])('a crowd at a distance of %d is still drawn', (distance) => {
  const crowd = () => listOf(Array(1000).fill(distance));
  expect(draw([crowd(), crowd()]).drawn).toHaveLength(2000);
});
