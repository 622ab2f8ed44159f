import { describe, expect, test } from 'vitest';
import { positionOf, spawnAt, velocityOf } from '../../src/components/body';
import { Collider } from '../../src/components/collider';
import { RigidBody } from '../../src/components/rigid-body';
import { Transform } from '../../src/components/transform';
import { contactPoints, islandBodies } from '../../src/physics/debug';
import { bodiesInRange, closestPoint, joinedBodies } from '../../src/physics/queries';
import { expectNear } from '../support/expect-near';
import { startFlight } from '../support/flight';
import { body, collisions, crate, CUBE, EARTH, floor, level, tag } from './scene';

const CRATES = [
  tag('PhysicsModel', { name: 'crate' }, CUBE),
  tag('Prefab', { name: 'crate', physicsModel: 'crate' }),
];

/** `top` rests on `base`, which is one of `count` crates that stand side by side on the floor. */
async function startStack(count) {
  const others = Array.from({ length: count - 1 }, (_, index) =>
    tag('PhysicsEntity', {
      physicsModel: 'crate',
      position: [1.05 * (1 + (index % 7)), 0.5, 1.05 * Math.floor(index / 7)],
    }),
  );
  const flight = await startFlight(
    level(EARTH, floor(), CRATES, crate('base', [0, 0.5, 0]), crate('top', [0, 1.5, 0]), others),
  );
  flight.run(0.5);
  const base = flight.world.find('base');
  expect(islandBodies(flight.world)).toHaveLength(count + 1);
  return { ...flight, base };
}

describe.each([RigidBody, Collider, Transform])('without its $tag', (component) => {
  /** Removes the component, and gives a function that puts it back as it was. */
  function takeOff(world, entity) {
    const row = world.get(entity, component);
    const keys = Object.keys({ ...component.fields, ...component.state });
    const copyOf = (value) => (ArrayBuffer.isView(value) ? [...value] : value);
    const values = Object.fromEntries(keys.map((key) => [key, copyOf(row[key])]));
    world.remove(entity, component);
    return () => world.add(entity, component, values);
  }

  test('a body is not met, found or pulled, until it is put back', async () => {
    const { world, run } = await startFlight(
      level(
        { gravity: [0, 0, -0.01] },
        body('post', {}),
        body('first', {}, { position: [-10, 0, 0], velocity: [10, 0, 0] }),
        body('second', {}, { position: [-30, 0, 0], velocity: [10, 0, 0] }),
      ),
    );
    const post = world.find('post');
    run(0.5);
    const putBack = takeOff(world, post);
    const place = positionOf(world, post);
    expect(bodiesInRange(world, place, 1)).toEqual([]);
    expect(() => closestPoint(world, post, place)).toThrow('post is not a body');
    expect(collisions(run(1.5))).toEqual([]);
    expect(positionOf(world, post)).toEqual(place);

    putBack();
    expect(collisions(run(1.5))).toMatchObject([{ entity: 'post', other: 'second' }]);
  });

  describe.each([
    ['in lasting contact', 1],
    ['in a pile', 43],
  ])('%s', (_, count) => {
    test('it leaves at once, and what it bore falls', async () => {
      const { world, run, base } = await startStack(count);
      takeOff(world, base);
      expect(islandBodies(world)).not.toContain(base);
      expect(contactPoints(world).flatMap((each) => [each.entity, each.other])).not.toContain(base);
      expect(bodiesInRange(world, [0, 0.5, 0], 0.1)).toEqual([]);

      expectNear(run(0.25).entities.top.velocity, [0, -9.8 / 4, 0], 0.02);
      expectNear(run(1.5).entities.top.position[1], 0.5, 0.005);
    });

    test.each([0, 1])('it bears its load again if put back after %i ticks', async (ticks) => {
      const { world, run, base } = await startStack(count);
      const putBack = takeOff(world, base);
      run(ticks / 60);
      putBack();
      expectNear(run(1).entities.top.position, [0, 1.5, 0], 0.02);
      expect(islandBodies(world)).toContain(base);
    });

    test('a new body with its id starts afresh', async () => {
      const { world, run, base } = await startStack(count);
      takeOff(world, base);
      world.destroy(base);
      world.flush();
      const heir = spawnAt(world, world.prefabs.get('crate'), { position: [-20, 2, 0] });
      expect(world.resolve(heir)).toBe(base);
      expect(islandBodies(world)).not.toContain(base);

      expectNear(run(0.25).entities.top.velocity, [0, -9.8 / 4, 0], 0.02);
      run(2);
      expectNear(positionOf(world, heir), [-20, 0.5, 0], 0.02);
    });

    test('a floor holds nothing up', async () => {
      const { world, run } = await startStack(count);
      takeOff(world, world.find('floor'));
      expectNear(run(0.25).entities.base.velocity, [0, -9.8 / 4, 0], 0.02);
    });
  });

  test('its joints end, and the others hold', async () => {
    const names = ['a', 'b', 'c', 'd'];
    const { world, run } = await startFlight(
      level(
        {},
        names.map((name, index) => body(name, {}, { position: [3 * index, 0, 0] })),
        names.slice(1).map((b, index) => tag('Joint', { a: names[index], b })),
      ),
    );
    const [a, b, c, d] = names.map((name) => world.find(name));
    const groups = () => [a, b, c].map((each) => joinedBodies(world, each));
    run(0.1);
    const putBack = takeOff(world, b);
    expect(groups()).toEqual([[a], [b], [c, d]]);

    world.get(c, RigidBody).velocity = [2, 0, 0];
    run(0.1);
    putBack();
    run(0.1);
    expect(groups()).toEqual([[a], [b], [c, d]]);
    expect([a, b, c, d].map((each) => velocityOf(world, each)[0])).toEqual([0, 0, 1, 1]);
  });
});

test("a jointed body whose Collider is swapped within a tick stays joined, with the new model's inertia", async () => {
  const xml = (model) =>
    level(
      {},
      CRATES,
      body('a', {}),
      tag('PhysicsEntity', { name: 'b', physicsModel: model, position: [3, 0, 0] }),
      tag('PhysicsEntity', { name: 'spare', physicsModel: 'crate', position: [0, 50, 0] }),
      tag('Joint', { a: 'a', b: 'b' }),
    );
  const [swapped, made] = [await startFlight(xml('a')), await startFlight(xml('crate'))];
  const [spin, wanted] = [swapped, made].map(({ world, run }) => {
    const b = world.find('b');
    const { model } = world.get(world.find('spare'), Collider);
    run(0.1);
    world.remove(b, Collider);
    world.add(b, Collider, { model });
    world.get(b, RigidBody).torque = [60, 0, 0];
    return run(0.1).entities.a.angularVelocity;
  });
  expectNear(wanted, [1 / (0.4 + 1 / 6), 0, 0], 1e-9);
  expectNear(spin, wanted, 1e-9);
});
