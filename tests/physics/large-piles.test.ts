/** Piles that Rapier, as it comes, would squash or let creep. */
import { describe, expect, test } from 'vitest';
import { RigidBody } from '../../src/components/rigid-body';
import { untransformPoint } from '../../src/math/pose';
import { vec3 } from '../../src/math/vector';
import { physicsCounts } from '../../src/physics/debug';
import { WorldPhysics } from '../../src/physics/system';
import { expectNear } from '../support/expect-near';
import { startFlight } from '../support/flight';
import { body, box, CUBE, EARTH, floor, level, sphere, tag } from './scene';

const RADIANS = Math.PI / 180;

/** A block of 1 kg crates on the height `ground`, which turns with it at `spin` degrees a second. */
function block(side, layers, { pitch = 1, ground = 0, spin = 0 } = {}) {
  const along = (place) => pitch * ((place % side) - (side - 1) / 2);
  const crates = Array.from({ length: side * side * layers }, (_, index) => {
    const [x, z] = [along(index), along(Math.floor(index / side))];
    return tag('PhysicsEntity', {
      name: `c${index}`,
      physicsModel: 'crate',
      position: [x, ground + 0.5 + Math.floor(index / side ** 2), z],
      velocity: [spin * RADIANS * z, 0, -spin * RADIANS * x],
      angularVelocity: [0, spin, 0],
    });
  });
  return [tag('PhysicsModel', { name: 'crate' }, CUBE), ...crates];
}

/** The furthest that a crate moves over the floor in some seconds. */
function creepOver(run, seconds) {
  const [before, after] = [0, seconds].map((span) => {
    const { floor, ...crates } = run(span).entities;
    return Object.values(crates).map(({ position }) => untransformPoint([], position, floor));
  });
  return Math.max(...before.map((place, index) => vec3.distance(place, after[index])));
}

const slab = (mass, height) =>
  body('slab', { mass }, { position: [0, height, 0] }, box([20, 2, 20]));
const isWithRapier = (world) => world.resource(WorldPhysics).islands.all[0].isLarge;

test('100 stacks bear 100 t exactly', async () => {
  const xml = level(EARTH, floor(), block(10, 3, { pitch: 1.8 }), slab(1e5, 4));
  expectNear((await startFlight(xml)).run(0.3).entities.slab.position, [0, 4, 0], 1e-3);
});

describe('a block that is too tangled for the direct solver', () => {
  test('bears 1e9 kg, rests, and goes on when it is pushed or its floor goes', async () => {
    const { world, run } = await startFlight(level(EARTH, floor(), block(7, 3), slab(1e9, 4)));
    expectNear(run(1.5).entities.slab.position, [0, 4, 0], 0.01);
    expect(isWithRapier(world)).toBe(true);
    expect(creepOver(run, 0.5)).toBeLessThan(1e-9);

    // Of a push of 1 g, sliding would take off a half, and columns that tip freely a third.
    for (let tick = 0; tick < 6; tick++) {
      world.get(world.find('slab'), RigidBody).force = [1e9 * 9.8, 0, 0];
      run(1 / 60);
    }
    const [speed, rise] = run(0).entities.slab.velocity;
    expect(speed).toBeGreaterThan(0.98 / 2);
    expect(speed).toBeLessThan((0.98 * 2) / 3);

    world.destroy(world.find('floor'));
    world.flush();
    expectNear(run(0.1).entities.slab.velocity[1], rise - 0.98, 0.05);
  });

  test.each([1, 1.001])(
    'settles in few steps and stays put on a planet, %d m apart',
    async (pitch) => {
      const planet =
        tag('PhysicsModel', { name: 'planet', type: 'static' }, sphere(500)) +
        tag(
          'PhysicsEntity',
          { name: 'floor', physicsModel: 'planet' },
          tag('Gravity', { strength: 9.8 * 500 ** 2 }),
        );
      const { world, run } = await startFlight(
        level({}, planet, block(7, 3, { ground: 500, pitch })),
      );
      for (let tick = 0; tick < 10; tick++) {
        run(1 / 60);
        const { impacts, steps } = physicsCounts(world);
        expect(impacts + steps).toBeLessThan(20);
      }
      run(4);
      expect(isWithRapier(world)).toBe(true);
      expect(creepOver(run, 1)).toBeLessThan(1e-9);
    },
  );

  test('stays put on a turntable, and is carried up when that rises', async () => {
    const table = box([30, 1, 30], { position: [0, -0.5, 0] });
    const ground = body('floor', { type: 'kinematic' }, { angularVelocity: [0, 20, 0] }, table);
    const { world, run } = await startFlight(level(EARTH, ground, block(7, 3, { spin: 20 })));
    run(1.5);
    expect(isWithRapier(world)).toBe(true);
    expect(creepOver(run, 1)).toBeLessThan(1e-5);

    world.get(world.find('floor'), RigidBody).velocity = [0, 0.2, 0];
    expectNear(run(0.25).entities.c0.position[1], 0.55, 0.005);
  });

  test('stays put on a carrier that turns and speeds up', async () => {
    const deck = box([30, 1, 30], { position: [0, -0.5, 0] });
    const carrier = body('floor', { mass: 1e6 }, { angularVelocity: [0, 20, 0] }, deck);
    const { world, run } = await startFlight(level({}, carrier, block(7, 3, { spin: 20 })));
    const thrust = (seconds) => {
      for (let tick = 0; tick < 60 * seconds; tick++) {
        world.get(world.find('floor'), RigidBody).force = [0, 1e7, 0];
        run(1 / 60);
      }
      return run(0);
    };
    expectNear(thrust(1).entities.floor.velocity[1], 1e7 / (1e6 + 147), 1e-3);
    expect(isWithRapier(world)).toBe(true);
    expect(creepOver(thrust, 1)).toBeLessThan(1e-4);
  });
});

describe('bodies at one point that cannot meet make no pairs', () => {
  const many = Array(300).fill('<PhysicsEntity physicsModel="cube"/>');
  const cube = (type) => tag('PhysicsModel', { name: 'cube', type }, CUBE);

  test.each([
    ['static ones', [cube('static'), ...many]],
    ['parts', [cube('dynamic'), tag('PhysicsEntity', { physicsModel: 'cube' }, many)]],
  ])('%s', async (_, children) => {
    const { world, run } = await startFlight(level({}, children));
    run(0.05);
    expect(world.resource(WorldPhysics).broadPhase.pairs.length).toBe(0);
  });

  test('until one is no longer static', async () => {
    const apart = Array.from({ length: 9 }, (_, index) =>
      tag('PhysicsEntity', {
        name: `c${index}`,
        physicsModel: 'cube',
        position: [0, 0, index ** 2],
      }),
    );
    const { world, run } = await startFlight(level({}, cube('static'), apart));
    run(0.05);
    Object.assign(world.get(world.find('c0'), RigidBody), {
      type: 'dynamic',
      velocity: [0, 0, 0.01],
    });
    expect(run(0.5).entities.c0.position[2]).toBeLessThan(1e-3);
  });
});

test('a ship rests on a nested triangle mesh with one step a tick', async () => {
  const xml = level(
    EARTH,
    floor(),
    tag('Mesh', { name: 'skid', primitive: 'box', size: [3, 2, 3] }),
    tag('PhysicsModel', { name: 'skid', type: 'kinematic' }, '<TriangleMesh mesh="skid"/>'),
    tag('PhysicsModel', { name: 'ship' }, CUBE),
    tag(
      'PhysicsEntity',
      { name: 'ship', physicsModel: 'ship', position: [0, 1.1, 0] },
      '<PhysicsEntity physicsModel="skid"/>',
    ),
  );
  const { world, run } = await startFlight(xml);
  expectNear(run(1).entities.ship.position, [0, 1, 0], 1e-3);
  expect(physicsCounts(world).steps).toBe(1);
});
