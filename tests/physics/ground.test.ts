import { describe, expect, test } from 'vitest';
import { rotate } from '../../src/math/rotation';
import { vec3 } from '../../src/math/vector';
import { closestPoint } from '../../src/physics/queries';
import { expectNear } from '../support/expect-near';
import { fly, startFlight } from '../support/flight';
import {
  body,
  box,
  collisions,
  crate,
  CUBE,
  EARTH,
  floor,
  level,
  sphere,
  tag,
  times,
  WALL,
} from './scene';

describe('what bodies stand on', () => {
  const ROCK = tag('Mesh', { name: 'rock', primitive: 'asteroid', seed: 3, scale: 30 });
  const HULL = tag('Hull', { mesh: 'rock' });
  const world = (model, strength, shape) =>
    tag('PhysicsModel', { name: 'world', ...model }, shape) +
    tag('PhysicsEntity', { name: 'world', physicsModel: 'world' }, tag('Gravity', { strength }));

  test.each(['Hull', 'TriangleMesh'])('a hull slows by μg on a %s of 1 km', async (kind) => {
    const report = await fly(
      level(
        EARTH,
        tag('Mesh', { name: 'cube', primitive: 'box' }),
        body(
          'slab',
          { type: 'static' },
          { position: [0, -500, 0], scale: 1000 },
          tag(kind, { mesh: 'cube' }),
        ),
        body(
          'a',
          {},
          { position: [0, 0.5, 7], velocity: [12, 0, 0] },
          tag('Hull', { mesh: 'cube' }),
        ),
      ),
      2,
    );
    expectNear(report.entities.a.velocity, [12 - 9.8, 0, 0], 0.02);
    expect(collisions(report)).toHaveLength(1);
  });

  test('a crate falls off the edge of a vast box', async () => {
    const slab = body(
      'slab',
      { type: 'static', friction: 0 },
      { position: [-500, -1, 0] },
      box([1000, 2, 1000]),
    );
    const slider = crate('a', [-100, 0.5, 0], { velocity: [100, 0, 0] }, { friction: 0 });
    expectNear((await fly(level(EARTH, slab, slider), 2)).entities.a.velocity, [100, -9.8, 0], 0.1);
  });

  test('a crate slides from one box onto the next', async () => {
    const tiles = [0, 4, 8].map((x) =>
      body(`tile${x}`, WALL, { position: [x, -0.5, 0] }, box([4, 1, 4])),
    );
    const slider = crate(
      'a',
      [0, 0.5, 0],
      { velocity: [4, 0, 0] },
      { friction: 0, restitution: 0 },
    );
    expectNear((await fly(level(EARTH, tiles, slider), 2)).entities.a.velocity, [4, 0, 0], 0.01);
  });

  test('a slab comes to rest across the faces of an asteroid', async () => {
    const slab = body(
      'a',
      { friction: 1, drag: 0.5, angularDrag: 1 },
      { position: [3, 36, 0] },
      box([2, 1, 2]),
    );
    const { run } = await startFlight(
      level({}, ROCK, world({ type: 'static', friction: 1 }, 4500, HULL), slab),
    );
    expectNear(run(20).entities.a.position, run(3).entities.a.position, 0.005);
  });

  test('a crate that starts inside an asteroid is pushed out', async () => {
    const xml = level({}, ROCK, body('rock', { type: 'static' }, {}, HULL), crate('a', [0, 20, 0]));
    const { world: scene, run } = await startFlight(xml);
    const { position } = run(5).entities.a;
    expect(closestPoint(scene, scene.find('rock'), position).distance).toBeGreaterThan(0.4);
  });

  test('a crate rests on a planet of 100 km that is dynamic', async () => {
    const lander = body('a', { mass: 100 }, { position: times([0.6, -0.48, 0.64], 1e5 + 3) }, CUBE);
    const { a } = (await fly(level({}, world({ mass: 1e21 }, 9.8e10, sphere(1e5)), lander), 8))
      .entities;
    expectNear(vec3.length(a.position), 1e5 + 0.5, 1e-3);
    expectNear(a.velocity, [0, 0, 0], 1e-3);
  });

  test('a toy that rocks with no drag never swings wider than it began', async () => {
    const grip = { friction: 5, restitution: 0 };
    const placement = { position: [0, 0.4, 0], rotation: [0, 0, 20] };
    const toy = body('a', { ...grip, centerOfMass: [0, -0.4, 0] }, placement, sphere(0.4));
    const { run } = await startFlight(level(EARTH, floor(grip), toy));
    run(4);
    const tilts = Array.from({ length: 60 }, () => {
      const [, upright] = rotate([], [0, 1, 0], run(1 / 60).entities.a.rotation);
      return (Math.acos(upright) * 180) / Math.PI;
    });
    expect(Math.max(...tilts)).toBeLessThan(20);
    expect(Math.max(...tilts)).toBeGreaterThan(19);
  });
});
