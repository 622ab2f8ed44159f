/** A save's physics may have come from a stranger. Whatever it holds, loading and flying must end. */
import { runInNewContext } from 'node:vm';
import { expect, test } from 'vitest';
import { Random } from '../../src/math/random';
import { Flight } from '../../src/simulation/flight';
import { startFlight } from '../support/flight';
import { crate, EARTH, floor, level, tag } from './scene';

const crates = (count, width) =>
  Array.from({ length: count }, (_, index) =>
    crate(`b${index}`, [
      index % width,
      0.51 + Math.floor(index / width ** 2),
      Math.floor(index / width) % width,
    ]),
  );

const SCENES = {
  'jointed crates': level(
    EARTH,
    floor(),
    crates(6, 2),
    tag('Joint', { a: 'b0', b: 'b1' }),
    tag('Joint', { type: 'hinge', a: 'b3', b: 'b4', max: 40, motorSpeed: 30, motorForce: 20 }),
  ),
  'a pile': level(EARTH, floor(), crates(50, 5)),
};

const saves = new Map();

async function savedIn(xml) {
  if (!saves.has(xml)) {
    const test = await startFlight(xml);
    test.run(1);
    saves.set(xml, { level: test.level, save: test.flight.save(), hash: test.run(0.05).hash });
  }
  return saves.get(xml);
}

function withDamage(save, damage) {
  const copy = structuredClone(save);
  damage(copy.state.snapshot.resources.get('Physics'));
  return copy;
}

const nodeOf = ({ nodes }, name) => nodes.find((node) => node[0] === name);

function setField(graph, name, key, value) {
  nodeOf(graph, name)[1 + graph.fields[name].indexOf(key)] = value;
}

test.each([
  ['no nodes', (graph) => (graph.nodes = 7), 'its start'],
  ['a root of another kind', ({ nodes }) => nodes.reverse(), 'its roots'],
  ['an unknown kind', ({ nodes }) => nodes.push(['constructor']), 'node'],
  ['a reference to nowhere', (graph) => setField(graph, 'Pair', 'a', [1e6]), 'Pair'],
  ['text for a number', (graph) => setField(graph, 'Pair', 'touches', '1'), 'Pair.touches'],
  [
    'a list for an object',
    (graph) => setField(graph, 'Pair', 'a', [graph.nodes.indexOf(nodeOf(graph, 'Array'))]),
    'Pair.a',
  ],
  ['a field that hides a method', ({ fields }) => (fields.Pair[0] = 'touch'), 'the fields of Pair'],
  ['a new prototype', ({ nodes }) => nodes.push(['Object', '__proto__', [0]]), 'Object'],
  ['a body of no size', (graph) => setField(graph, 'Fixture', 'boundingRadius', 0), 'Fixture'],
  ['a count with no end', (graph) => setField(graph, 'Points', 'count', 1e15), 'Points'],
])('%s is refused by name', async (_, damage, where) => {
  const { level, save } = await savedIn(SCENES['jointed crates']);
  const flight = new Flight(level, { save: withDamage(save, damage) });
  expect(flight.notes.join()).toContain(`physics is damaged at ${where}`);
  expect(flight.world.tick).toBe(0);
});

const NUMBERS = [0, -1, 0.5, -1e15, 1e15, 1e-300, Infinity, -Infinity, NaN];

/** Changes one value, to another of its type more often than not. */
function mutate({ nodes }, random) {
  const below = (count) => Math.floor(count * random.next());
  const kindOf = (node) => (Array.isArray(node) ? node[0] : node.constructor);
  const kind = random.pick([...new Set(nodes.map(kindOf))]);
  const node = random.pick(nodes.filter((each) => kindOf(each) === kind));
  const holder = node[1] instanceof Uint8Array ? node[1] : node;
  const at = 1 + below(holder.length - 1);
  const old = holder[at];
  const alike = Array.isArray(old) && old[0] >= 0 && kindOf(nodes[old[0]]);
  if (holder instanceof Uint8Array) holder[at] = below(256);
  else if (typeof old === 'number') holder[at] = random.pick(NUMBERS);
  else if (typeof old === 'boolean') holder[at] = !old;
  else if (alike && random.next() < 0.6)
    holder[at] = [nodes.indexOf(random.pick(nodes.filter((each) => kindOf(each) === alike)))];
  else holder[at] = random.pick([undefined, 1, [below(nodes.length)], [~below(6)]]);
  return `${kind.name ?? kind}[${at}]: ${old} to ${holder[at]}`;
}

test.each(Object.keys(SCENES))('no damage to %s hangs, or spoils the next world', async (name) => {
  const { level, save, hash } = await savedIn(SCENES[name]);
  const random = new Random(1);
  const solver = name === 'a pile' ? 'RapierSolver' : 'DirectSolver';
  expect(save.state.snapshot.resources.get('Physics').fields).toHaveProperty(solver);

  function fly(from) {
    const flight = new Flight(level, { save: from });
    try {
      for (let tick = 0; tick < 3; tick++) flight.tick();
      return flight.simulation.hash();
    } finally {
      flight.dispose();
    }
  }

  const hangs = [];
  for (let round = 0; round < 40; round++) {
    let change;
    const damaged = withDamage(save, (graph) => (change = mutate(graph, random)));
    try {
      runInNewContext('fly(damaged)', { fly, damaged }, { timeout: 30_000 });
    } catch ({ code }) {
      if (code === 'ERR_SCRIPT_EXECUTION_TIMEOUT') hangs.push(change);
    }
  }
  expect(hangs).toEqual([]);
  expect(fly(save)).toBe(hash);
});
