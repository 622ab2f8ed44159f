import { describe, expect, test } from 'vitest';
import { RigidBody } from '../../src/components/rigid-body';
import { Transform } from '../../src/components/transform';
import { vec3 } from '../../src/math/vector';
import { contactPoints, physicsCounts } from '../../src/physics/debug';
import { expectNear } from '../support/expect-near';
import { fly, startFlight } from '../support/flight';
import { body, box, collisions, crate, CUBE, EARTH, floor, level, sphere, tag } from './scene';

describe('lasting contact', () => {
  test.each([0.01, 1, 100])('a crate %d m wide lands flat and comes to rest', async (size) => {
    const report = await fly(
      level(EARTH, floor(), crate('a', [3000, 2 * size, 0], { scale: size }, { density: 500 })),
      15,
    );
    expectNear(report.entities.a.position, [3000, size / 2, 0], 0.01 * size);
    expectNear(report.entities.a.velocity, [0, 0, 0], 1e-3 * size);
  });

  test('a stack stands, reports each contact once, and shows in the debug data', async () => {
    const stack = [0, 1, 2, 3, 4].map((index) => crate(`c${index}`, [0, 0.5 + index, 0]));
    const { world, run } = await startFlight(level(EARTH, floor(), stack));
    const report = run(10);
    expectNear(report.entities.c4.position, [0, 4.5, 0], 0.02);
    expect(collisions(report)).toHaveLength(5);
    expect(physicsCounts(world)).toMatchObject({
      bodies: 6,
      contacts: 5,
      inIslands: 5,
      islands: 1,
    });
    expectNear(
      contactPoints(world)
        .map(({ point }) => point[1])
        .sort(),
      [0, 1, 2, 3, 4],
      0.03,
    );
    expect(run(0).hash).toBe(report.hash);
  });

  test.each([1.5, 4])('a crate bears a hundred times its mass, let go at %d m', async (height) => {
    const { entities } = await fly(
      level(
        EARTH,
        floor(),
        crate('light', [0, 0.5, 0]),
        crate('heavy', [0, height, 0], {}, { mass: 100 }),
      ),
      5,
    );
    expectNear(entities.heavy.position, [0, 1.5, 0], 0.03);
  });

  test.each([5, 100])('a crate that slides at %d m/s slows by μg', async (speed) => {
    const { a } = (
      await fly(level(EARTH, floor(), crate('a', [0, 0.5, 0], { velocity: [speed, 0, 0] })), 0.5)
    ).entities;
    expectNear(a.velocity, [speed - 0.5 * 9.8 * 0.5, 0, 0], 0.03);
  });

  test.each([
    [0.5, 2],
    [0.05, 7],
  ])('a sliding ball of radius %d rolls on at 5/7 of its speed', async (radius, speed) => {
    const report = await fly(
      level(
        EARTH,
        floor(),
        body('a', {}, { position: [0, radius, 0], velocity: [speed, 0, 0] }, sphere(radius)),
      ),
      3,
    );
    expectNear(report.entities.a.velocity, [(5 / 7) * speed, 0, 0], 0.005 * speed);
    expectNear(report.entities.a.angularVelocity[2] * radius, (-5 / 7) * speed, 0.005 * speed);
    expect(collisions(report)).toHaveLength(1);
  });

  test('a crate slides over the seams of a triangle mesh', async () => {
    const deck = tag('Mesh', { name: 'deck', primitive: 'box', size: [100, 2, 100] });
    const { a } = (
      await fly(
        level(
          EARTH,
          deck,
          body(
            'deck',
            { type: 'static', friction: 0 },
            { position: [0, -1, 0] },
            '<TriangleMesh mesh="deck"/>',
          ),
          crate('a', [-10, 0.5, 0], { velocity: [5, 0, 0] }, { friction: 0 }),
        ),
        3,
      )
    ).entities;
    expectNear(a.velocity, [5, 0, 0], 0.01);
  });

  test('drag is exponential during contact too', async () => {
    const start = { position: [0, 1, 0], velocity: [10, 0, 0], angularVelocity: [0, 90, 0] };
    const { a } = (
      await fly(
        level(
          EARTH,
          floor({ friction: 0 }),
          body('a', { drag: 0.5, angularDrag: 1, friction: 0 }, start),
        ),
        4,
      )
    ).entities;
    expectNear(a.velocity, [10 * Math.exp(-2), 0, 0], 1e-3);
    expectNear(a.angularVelocity, [0, (Math.PI / 2) * Math.exp(-4), 0], 1e-4);
  });

  test('a kinematic ram pushes a row of crates and is not slowed', async () => {
    const row = [0, 1, 2].map((index) =>
      crate(`c${index}`, [3 + 1.5 * index, 0, 0], {}, { mass: 900, restitution: 0 }),
    );
    const { entities } = await fly(
      level(
        {},
        body('ram', { type: 'kinematic', restitution: 0 }, { velocity: [3, 0, 0] }, box([2, 4, 4])),
        row,
      ),
      5,
    );
    expectNear(entities.ram.position, [15, 0, 0], 1e-9);
    for (const name of ['c0', 'c1', 'c2']) expectNear(entities[name].velocity, [3, 0, 0], 0.05);
  });

  test('bodies that start inside each other are eased apart', async () => {
    const { a, b } = (await fly(level({}, crate('a', [0, 0, 0]), crate('b', [0.6, 0, 0])), 3))
      .entities;
    expect(vec3.distance(a.position, b.position)).toBeGreaterThan(0.99);
    expect(vec3.length(a.velocity)).toBeLessThan(1);
  });

  test('a pile of 125 settles inside its bin', async () => {
    const pile = tag(
      'Scatter',
      { count: 125, shape: 'box', size: [5, 30, 5], position: [0, 17, 0], spin: [0, 90] },
      ['ball', 'cube'].map((physicsModel) => tag('PhysicsEntity', { physicsModel })),
    );
    const walls = [
      [0, 0, 90],
      [0, 0, -90],
      [90, 0, 0],
      [-90, 0, 0],
    ].map((rotation, index) =>
      tag('Plane', {
        rotation,
        position: [
          [3.5, 0, 0],
          [-3.5, 0, 0],
          [0, 0, -3.5],
          [0, 0, 3.5],
        ][index],
      }),
    );
    const { world, run } = await startFlight(
      level(
        EARTH,
        pile,
        floor(),
        body('bin', { type: 'static' }, {}, walls),
        tag('PhysicsModel', { name: 'ball', angularDrag: 2 }, sphere(0.5)),
        tag('PhysicsModel', { name: 'cube' }, CUBE),
      ),
    );
    run(8);
    for (const entity of world.query(RigidBody)) {
      const { type, velocity } = world.get(entity, RigidBody);
      const [x, y, z] = world.get(entity, Transform).position;
      expect(Math.max(Math.abs(x), Math.abs(z))).toBeLessThan(3.03);
      expect(y).toBeGreaterThan(type === 'static' ? -1 : 0.47);
      expect(vec3.length(velocity)).toBeLessThan(0.3);
    }
    expect(physicsCounts(world).inIslands).toBe(125);
  });
});
