/** The direct solver's matrix, and how few iterations ordinary contacts take. */
import { expect, test } from 'vitest';
import { Random } from '../../src/math/random';
import { physicsCounts } from '../../src/physics/debug';
import { BLOCK, SkylineMatrix } from '../../src/physics/solver/skyline';
import { expectNear } from '../support/expect-near';
import { startFlight } from '../support/flight';
import { seeds } from './random-level';
import { crate, EARTH, floor, level } from './scene';

/** Symmetric, zero outside the skyline, and positive definite since its diagonal dominates. */
function anyMatrix(random, firsts) {
  const size = 3 * firsts.length;
  const dense = Array.from({ length: size }, () => Array(size).fill(0));
  for (let row = 0; row < size; row++) {
    for (let column = 3 * firsts[Math.floor(row / 3)]; column < row; column++)
      dense[row][column] = dense[column][row] = random.between(-1, 1);
    dense[row][row] = size;
  }
  return dense;
}

test.each(seeds(10))('a skyline matrix undoes its own product (seed %d)', (seed) => {
  const random = new Random(seed);
  const firsts = Array.from({ length: seed }, (_, row) => Math.floor(random.between(0, row + 1)));
  const dense = anyMatrix(random, firsts);
  const matrix = new SkylineMatrix();
  matrix.resize(firsts.length);
  matrix.firsts.set(firsts);
  matrix.layOut();
  dense.forEach((entries, row) => {
    const blockRow = Math.floor(row / 3);
    for (let column = 3 * firsts[blockRow]; column <= row; column++) {
      const block = matrix.offsets[blockRow] + BLOCK * Math.floor(column / 3);
      matrix.values[block + 3 * (row % 3) + (column % 3)] = entries[column];
    }
  });

  const solution = dense.map(() => random.between(-1, 1));
  const product = Float64Array.from(dense, (entries) =>
    entries.reduce((sum, entry, column) => sum + entry * solution[column], 0),
  );
  matrix.solve(product);
  solution.forEach((value, index) => expect(product[index]).toBeCloseTo(value, 12));
});

/** Gives the crate once it has stopped, and the mean iterations in a step until then. */
async function slideToRest(motion) {
  const { world, run } = await startFlight(level(EARTH, floor(), crate('a', [0, 0.5, 0], motion)));
  const total = { steps: 0, iterations: 0 };
  for (let tick = 0; tick < 120; tick++) {
    run(1 / 60);
    total.steps += physicsCounts(world).steps;
    total.iterations += physicsCounts(world).iterations;
  }
  return { ...run(0).entities.a, iterations: total.iterations / total.steps };
}

test('a crate that slides askew stops in v²/2μg', async () => {
  const { position } = await slideToRest({ velocity: [6.4, 0, 4.8], rotation: [0, 20, 0] });
  const distance = (8 * 8) / (2 * 0.5 * 9.8);
  expectNear(position, [0.8 * distance, 0.5, 0.6 * distance], 1e-4);
});

test('a crate that slides and spins takes few iterations, though its load keeps shifting', async () => {
  const { velocity, iterations } = await slideToRest({
    velocity: [4, 0, 0],
    angularVelocity: [0, 400, 0],
  });
  expectNear(velocity, [0, 0, 0], 1e-6);
  // A step is about four solves, and one that starts afresh takes over ten by itself.
  expect(iterations).toBeLessThan(12);
});
