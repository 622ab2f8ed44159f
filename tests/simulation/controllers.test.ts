import { expect, test } from 'vitest';
import { addForce } from '../../src/components/body';
import { Renderable } from '../../src/components/renderable';
import { RigidBody } from '../../src/components/rigid-body';
import { Transform } from '../../src/components/transform';
import { defineController, defineEvent, defineList, number } from '../../src/ecs';
import { EMPTY_PREFAB } from '../../src/ecs/prefab';
import { startFlight } from '../support/flight';

const doc = 'For a test.';

function shipWith(declared, names) {
  return `<level><PhysicsModel name="m"/>${declared}
    <PhysicsEntity name="ship" physicsModel="m" controller="${names}" velocity="1 0 0"/></level>`;
}

test('controllers run by order, then tag, then attachment', async () => {
  const calls = [];
  const logger = (tag, order) =>
    defineController({
      tag,
      doc,
      order,
      fields: { id: number({ doc }) },
      update: (world, entity, { id }) => calls.push(id),
    });
  const xml = shipWith(
    '<Zed name="z" id="1"/><Bee name="b" id="4"/><Ant name="a" id="3"/><Ant name="c" id="2"/>',
    'b c z a',
  );
  const flight = await startFlight(xml, [logger('Bee', 0), logger('Ant', 0), logger('Zed', -1)]);
  flight.run(1 / 60);
  expect(calls).toEqual([1, 2, 3, 4]);
});

test('each attachment has its own state and its own rows of a list', async () => {
  const Step = defineList({ tag: 'Step', doc, fields: { size: number({ doc }) } });
  const Adder = defineController({
    tag: 'Adder',
    doc,
    lists: { steps: Step },
    state: { total: number({ default: 0, doc }) },
    update(world, entity, self) {
      for (const { size } of self.steps) self.total += size;
    },
  });
  const declared =
    '<Adder name="a"><Step size="1"/><Step size="2"/></Adder><Adder name="b"><Step size="10"/></Adder>';
  const { world, run } = await startFlight(shipWith(declared, 'a b'), [Adder, Step]);
  run(1);

  const ship = world.find('ship');
  expect(world.controllers.find(ship, Adder).map(({ self }) => self.total)).toEqual([180, 600]);
  expect(world.rows(ship, Step).map(({ size }) => size)).toEqual([1, 2, 10]);
});

test('a controller sees each event once, whether sent before or after it ran', async () => {
  const Ping = defineEvent('ping');
  const seen = { First: [], Second: [] };
  const pinger = (tag) =>
    defineController({
      tag,
      doc,
      update(world) {
        seen[tag].push(...world.events(Ping).map(({ from }) => from));
        if (world.tick === 1) world.emit(Ping, { from: tag });
      },
    });
  const flight = await startFlight(shipWith('<First name="a"/><Second name="b"/>', 'a b'), [
    pinger('First'),
    pinger('Second'),
  ]);
  flight.run(1);
  expect(seen).toEqual({ First: ['First', 'Second'], Second: ['First', 'Second'] });
});

test.each([
  ['throws', () => JSON.parse('{'), /JSON/],
  ['pushes with a NaN', (world, ship) => addForce(world, ship, [NaN, 0, 0]), /force.*NaN/],
  [
    'writes a NaN',
    (world, ship) => (world.columns(RigidBody).velocity[3 * ship] = NaN),
    /NaN to velocity/,
  ],
  [
    'writes an infinity',
    (world, ship) => (world.get(ship, Transform).position = [1 / 0, 0, 0]),
    /position/,
  ],
  ['writes a NaN to its own state', (world, ship, self) => (self.heat = NaN), /NaN to heat/],
  [
    'writes twice and then throws',
    (world, ship) => {
      world.get(ship, RigidBody).velocity[0] = 5;
      world.columns(RigidBody).velocity[3 * ship] = 6;
      world.columns(Transform, ship).position[3 * ship] = 100;
      throw new Error('late');
    },
    /late/,
  ],
  [
    'replaces its body and then throws',
    (world, ship) => {
      world.remove(ship, RigidBody);
      world.add(ship, RigidBody, { velocity: [9, 0, 0] });
      throw new Error('late');
    },
    /late/,
  ],
  [
    'writes a NaN to columns that its spawns have outgrown',
    (world, ship) => {
      const { position } = world.columns(Transform, ship);
      for (let count = 0; count < 3000; count++) world.add(world.spawn(EMPTY_PREFAB), Transform);
      position[3 * ship] = NaN;
    },
    /NaN to position/,
  ],
])('a controller that %s is named once, and the ship flies on', async (_, update, cause) => {
  const flight = await startFlight(shipWith('<Broken name="b"/>', 'b'), [
    defineController({ tag: 'Broken', doc, state: { heat: number({ default: 0, doc }) }, update }),
  ]);
  const { events, entities } = flight.run(2);

  expect(events).toHaveLength(1);
  expect(events[0].message).toMatch(/Broken on "ship"/);
  expect(events[0].message).toMatch(cause);
  expect(entities.ship.position[0]).toBeCloseTo(2, 9);
});

test('undoing a controller keeps what the one before it wrote', async () => {
  const update = (world, ship) => (world.get(ship, RigidBody).velocity[0] = 3);
  const flight = await startFlight(shipWith('<Good name="a"/><Worse name="b"/>', 'a b'), [
    defineController({ tag: 'Good', doc, update }),
    defineController({ tag: 'Worse', doc, update: () => JSON.parse('{') }),
  ]);
  expect(flight.run(1 / 60).entities.ship.velocity).toEqual([3, 0, 0]);
});

test('the hash covers motion and controller fields, but nothing of the view', async () => {
  const hashAfter = async (change) => {
    const { world, run } = await startFlight(
      shipWith('<CruiseController name="c" speed="0"/>', 'c'),
    );
    change(world, world.find('ship'));
    return run(0.5).hash;
  };
  const plain = await hashAfter(() => {});

  expect(await hashAfter((world, ship) => (world.get(ship, Renderable).tint = [1, 0, 0]))).toBe(
    plain,
  );
  expect(await hashAfter((world) => world.query(Renderable, Transform))).toBe(plain);
  expect(
    await hashAfter((world, ship) => (world.get(ship, RigidBody).velocity[1] = 1e-12)),
  ).not.toBe(plain);
  expect(
    await hashAfter((world, ship) => (world.controllers.on(ship)[0].self.maxForce = 1)),
  ).not.toBe(plain);
});
