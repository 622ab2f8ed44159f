/** An island in equilibrium costs nothing, and behaves as if it had been solved all along. */
import { describe, expect, test } from 'vitest';
import { addForce, spawnAt } from '../../src/components/body';
import { Collider } from '../../src/components/collider';
import { Gravity } from '../../src/components/gravity';
import { Joint } from '../../src/components/joint';
import { RigidBody } from '../../src/components/rigid-body';
import { Transform } from '../../src/components/transform';
import { physicsCounts } from '../../src/physics/debug';
import { bodiesTouching, rayCast } from '../../src/physics/queries';
import { expectNear } from '../support/expect-near';
import { startFlight } from '../support/flight';
import { body, box, collisions, crate, EARTH, floor, level, SMOOTH, sphere, tag } from './scene';

const TICK = 1 / 60;
const SLAB = box([20, 1, 20], { position: [0, -0.5, 0] });

/** A crate "a" that has fallen asleep on "floor". */
async function asleep(settings = EARTH, model = {}, ...more) {
  const ground = body('floor', { type: 'static', ...model }, {}, SLAB);
  const flight = await startFlight(level(settings, ground, crate('a', [0, 0.5, 0]), more));
  flight.run(0.25);
  expect(flight.world.find('a')).toBeDefined();
  expect(physicsCounts(flight.world)).toMatchObject({ steps: 0, nearPairs: 0 });
  expect(physicsCounts(flight.world).asleep).toBeGreaterThan(0);
  return flight;
}

test('a stack sleeps, and is still found and still touching', async () => {
  const { world, run } = await asleep(EARTH, {}, crate('b', [0, 1.5, 0]));
  const before = run(0).entities.b.position;
  // Past two predictions of the broad phase.
  const report = run(9);
  expect(report.entities.b.position).toEqual(before);
  expect(collisions(report)).toHaveLength(2);
  expect(physicsCounts(world)).toMatchObject({ asleep: 2, contacts: 2, islands: 1 });
  expect(bodiesTouching(world, world.find('b'))).toEqual([world.find('a')]);
  const ray = { origin: [0, 9, 0], direction: [0, -1, 0], maxDistance: 20 };
  expectNear(rayCast(world, ray).distance, 7, 2e-3);
});

describe('a sleeper falls in the same tick when', () => {
  const get = (world, name, component) => world.get(world.find(name), component);
  test.each(
    Object.entries({
      'its floor is destroyed': (world) => world.destroy(world.find('floor')),
      'its floor is no longer a body': (world) => world.remove(world.find('floor'), Collider),
      'its floor is moved': (world) => (get(world, 'floor', Transform).position = [0, -5, 0]),
      'its floor becomes a sensor': (world) => (get(world, 'floor', Collider).response = 'sensor'),
      'its floor becomes dynamic': (world) => (get(world, 'floor', RigidBody).type = 'dynamic'),
      'its floor leaves its layer': (world) =>
        (world.columns(Collider).layers[world.find('floor')] = 0),
      'it is lifted': (world) => (get(world, 'a', Transform).position = [0, 5, 0]),
      'it shrinks': (world) => (get(world, 'a', Transform).scale = 0.5),
    }),
  )('%s', async (_, change) => {
    const { world, run } = await asleep();
    change(world);
    world.flush();
    expectNear(run(TICK).entities.a.velocity, [0, -9.8 * TICK, 0], 1e-6);
  });
});

describe('a sleeper', () => {
  test('takes a force', async () => {
    const { world, run } = await asleep();
    addForce(world, world.find('a'), [0, 19.6, 0]);
    expectNear(run(TICK).entities.a.velocity, [0, 9.8 * TICK, 0], 1e-6);
  });

  test('takes a velocity', async () => {
    const { world, run } = await asleep();
    world.get(world.find('a'), RigidBody).velocity = [2, 0, 0];
    expectNear(run(TICK).entities.a.velocity, [2 - 0.5 * 9.8 * TICK, 0, 0], 1e-3);
  });

  test('slides once its grip is gone', async () => {
    const { world, run } = await asleep({ gravity: [1, -9.8, 0] });
    for (const name of ['a', 'floor']) world.get(world.find(name), Collider).friction = 0;
    expectNear(run(0.5).entities.a.velocity, [0.5, 0, 0], 1e-6);
  });

  test('feels a well that grows', async () => {
    const well = tag(
      'Entity',
      { name: 'well', position: [0, 1000.5, 0] },
      '<Gravity strength="1"/>',
    );
    const { world, run } = await asleep(EARTH, {}, well);
    world.get(world.find('well'), Gravity).strength = 19.6e6;
    expectNear(run(TICK).entities.a.velocity, [0, 9.8 * TICK, 0], 1e-4);
  });

  test('rides up on a lift that starts', async () => {
    const { world, run } = await asleep(EARTH, { type: 'kinematic' });
    world.get(world.find('floor'), RigidBody).velocity = [0, 0.1, 0];
    expectNear(run(1).entities.a.position, [0, 0.6, 0], 1e-3);
  });

  test('is taken along by a new joint', async () => {
    const crane = body('crane', { type: 'kinematic' }, { position: [0, 50, 0] });
    const { world, run } = await asleep(EARTH, {}, crane);
    const [a, b] = ['crane', 'a'].map((name) => world.refer(world.find(name)));
    world.add(world.find('crane'), Joint, { type: 'ball', a, b });
    world.get(world.find('crane'), RigidBody).velocity = [0, 1, 0];
    expectNear(run(1).entities.a.position, [0, 1.5, 0], 0.02);
  });

  test('is pushed out of a wall that appears in it', async () => {
    const model = tag('PhysicsModel', { name: 'wall', type: 'static' }, box([1, 4, 4]));
    const prefab = tag('Prefab', { name: 'wall', physicsModel: 'wall' });
    const { world, run } = await asleep(EARTH, {}, model, prefab);
    spawnAt(world, world.prefabs.get('wall'), { position: [-0.9, 0, 0] });
    expectNear(run(1).entities.a.position, [0.1, 0.5, 0], 0.01);
  });

  test('passes a blow on to the next one within the tick', async () => {
    const row = [0, 3].map((x, index) => crate(`c${index}`, [x, 0.5, 0], {}, SMOOTH));
    const ball = body('ball', SMOOTH, { position: [-50, 0.5, 0] }, sphere(0.25));
    const { world, run } = await startFlight(level(EARTH, floor({ friction: 0 }), row, ball));
    run(2 * TICK + 0.25);
    expect(physicsCounts(world).asleep).toBeGreaterThanOrEqual(2);

    world.get(world.find('ball'), Transform).position = [-2, 0.5, 0];
    world.get(world.find('ball'), RigidBody).velocity = [600, 0, 0];
    const { c0, c1 } = run(TICK).entities;
    expectNear([c0.velocity[0], c1.velocity[0]], [0, 600], 0.1);
    expectNear(c1.position, [3 + 10 - 1.25 - 2, 0.5, 0], 0.01);
  });
});

describe('nothing sleeps while it', () => {
  test('slides at a micron a second', async () => {
    const slider = crate('a', [0, 0.5, 0], { velocity: [1e-6, 0, 0] }, { friction: 0 });
    const { run } = await startFlight(level(EARTH, floor({ friction: 0 }), slider));
    expectNear(run(2).entities.a.position[0], 2e-6, 1e-9);
  });

  test('starts down a slope of one in a million', async () => {
    const ball = body('a', { friction: 0 }, { position: [0, 1, 0] });
    const xml = level({ gravity: [1e-5, -10, 0] }, floor({ friction: 0 }), ball);
    expectNear((await startFlight(xml)).run(2).entities.a.velocity[0], 2e-5, 1e-9);
  });

  test('is being moved out of an overlap', async () => {
    const { run } = await startFlight(level(EARTH, floor(), crate('a', [0, 0.1, 0], { scale: 4 })));
    expectNear(run(1).entities.a.position[1], 2, 1e-3);
  });
});

test('sleep survives a restore, in this world and in another', async () => {
  const hammer = crate('hammer', [0.2, 6, 0]);
  const xml = level(EARTH, floor(), crate('a', [0, 0.5, 0]), crate('b', [1.2, 0.5, 0]), hammer);
  const [{ simulation, world, run }, other] = [await startFlight(xml), await startFlight(xml)];
  run(0.5);
  expect(physicsCounts(world).asleep).toBe(2);
  const snapshot = simulation.snapshot();
  const playOn = (target) => Array.from({ length: 150 }, () => target.tick() && target.hash());

  const expected = playOn(simulation);
  expect(physicsCounts(world).asleep).toBe(3);
  for (const target of [simulation, other.simulation]) {
    target.restore(structuredClone(snapshot));
    expect(playOn(target)).toEqual(expected);
  }
});

test('sleepers that are packed tight are still so after a restore', async () => {
  const model = tag('PhysicsModel', { name: 'block' }, box([1, 1, 1]));
  const xml = level(EARTH, floor(), model, tag('Prefab', { name: 'block', physicsModel: 'block' }));
  const [flight, other] = [await startFlight(xml), await startFlight(xml)];
  /** A millimetre apart, so that they are close but do not touch. */
  function layRow({ world, simulation, run }, row) {
    for (let column = 0; column < 14; column++) {
      const position = [1.001 * column, 0.5, 1.001 * row];
      spawnAt(world, world.prefabs.get('block'), { position });
    }
    run(8 * TICK);
    return simulation.hash();
  }

  for (let row = 0; row < 11; row++) layRow(flight, row);
  expect(physicsCounts(flight.world).asleep).toBe(11 * 14);
  other.simulation.restore(structuredClone(flight.simulation.snapshot()));
  // One more row makes a pack of them all.
  expect(layRow(other, 11)).toBe(layRow(flight, 11));
  expect(physicsCounts(flight.world).islands).toBe(1);
});
