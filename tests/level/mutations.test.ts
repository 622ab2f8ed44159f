/** Slips of the hand in the shipped levels: each must load and fly, or be placed and explained. */
import { readFileSync } from 'node:fs';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { gaugesOf, menuOf, Variables } from 'driftwing';
import { RigidBody } from '../../src/components/rigid-body';
import { Transform } from '../../src/components/transform';
import { TICKS_PER_SECOND } from '../../src/ecs/system';
import { createWorld } from '../../src/level/create-world';
import { Simulation } from '../../src/simulation/simulation';
import { load, SHIPPED_LEVELS } from './support';

/** Set MUTANTS for a longer search. */
const MUTANTS_PER_LEVEL = Number(process.env.MUTANTS ?? 40);

const PIECES = {
  character: /[^\s]/g,
  attribute: /[\w.]+="[^"]*"/g,
  value: /(?<==")[^"]*/g,
  number: /(?<=[" ])-?[\d.]+(?=[" ])/g,
  word: /[\w.]+(?=[^"=]*"[ />])/g,
  line: /^.+$/gm,
};
const TYPED = [...'<>"/=&,.-e 09x', '1e12', '-1e12', '1e-9', '1e30', '1e308', 'NaN', 'constructor'];

const mutation = fc.record({
  piece: fc.constantFrom(...Object.keys(PIECES)),
  action: fc.constantFrom('drop', 'swap', 'repeat', 'retype', 'retype'),
  first: fc.nat(),
  second: fc.nat(),
  typed: fc.constantFrom(...TYPED),
});

function mutate(xml, { piece, action, first, second, typed }) {
  const pieces = xml.match(PIECES[piece]);
  const [a, b] = [first % pieces.length, second % pieces.length];
  if (action === 'swap') [pieces[a], pieces[b]] = [pieces[b], pieces[a]];
  else pieces[a] = { drop: '', repeat: `${pieces[a]} ${pieces[a]}`, retype: typed }[action];
  let index = 0;
  return xml.replace(PIECES[piece], () => pieces[index++]);
}

/** A field of a hundred thousand is no better a test of the reader, and far slower. */
const thinned = (xml) => xml.replace(/(<Scatter[^>]*count=")\d{3,}/g, '$150');

function expectFlies(level) {
  const simulation = new Simulation(createWorld(level));
  for (let tick = 0; tick < TICKS_PER_SECOND; tick++) simulation.tick();
  const { position, rotation } = simulation.world.columns(Transform);
  const { velocity, angularVelocity } = simulation.world.columns(RigidBody);
  for (const column of [position, rotation, velocity, angularVelocity]) {
    expect(column.every(Number.isFinite)).toBe(true);
  }
  const { world } = simulation;
  const shown = [[...world.resource(Variables)].join(), gaugesOf(world), menuOf(world)];
  const texts = JSON.stringify(shown, (_, value) => (Number.isNaN(value) ? 'not finite' : value));
  expect(texts).not.toMatch(/not finite|Infinity|undefined|\[object/);
  simulation.dispose();
}

function expectLocated(diagnostics) {
  const errors = diagnostics.filter(({ severity }) => severity === 'error');
  expect(errors).not.toEqual([]);
  for (const { column, sourceLine, message } of errors) {
    expect(column).toBeGreaterThan(0);
    expect(sourceLine).toBeTypeOf('string');
    expect(message).not.toMatch(/undefined|\[object/);
  }
}

/** It has every tag of rules, which no one level of the game does. */
const RULES = 'tests/gameplay/rules.xml';

test.each([...SHIPPED_LEVELS, RULES])('mutants of %s', async (path) => {
  const xml = thinned(readFileSync(path, 'utf8'));
  const outcomes = new Set();
  const property = fc.asyncProperty(fc.noBias(mutation), async (change) => {
    const { level, diagnostics } = await load(mutate(xml, change));
    outcomes.add(level ? 'flew' : 'refused');
    if (level) expectFlies(level);
    else expectLocated(diagnostics);
  });
  await fc.assert(property, {
    seed: 6,
    numRuns: (path === RULES ? 8 : 1) * MUTANTS_PER_LEVEL,
    endOnFailure: true,
  });
  expect([...outcomes].sort()).toEqual(['flew', 'refused']);
});
