import { describe, expect, test } from 'vitest';
import { vec3 } from '../../src/math/vector';
import { expectNear } from '../support/expect-near';
import { fly } from '../support/flight';
import {
  body,
  box,
  collisions,
  crate,
  EARTH,
  floor,
  level,
  minus,
  plus,
  sphere,
  tag,
  times,
} from './scene';

describe('the same anywhere', () => {
  test.each([
    [0, 0, 0],
    [30_000, 0, 0],
  ])('a ball rolls and a crate rests on a 100 km planet (%d m/s)', async (...velocity) => {
    const center = [1e9, 0, 0];
    const planet =
      tag('PhysicsModel', { name: 'planet', type: 'kinematic' }, sphere(1e5)) +
      tag(
        'PhysicsEntity',
        { name: 'planet', physicsModel: 'planet', position: center, velocity },
        tag('Gravity', { strength: 9.8e10 }),
      );
    const report = await fly(
      level(
        {},
        planet,
        body(
          'pebble',
          {},
          { position: plus(center, [0, 1e5 + 0.1, 0]), velocity: plus(velocity, [0, 0, 1.4]) },
          sphere(0.1),
        ),
        crate('crate', plus(center, [-1e5 - 1, 0, 0]), { velocity }),
      ),
      10,
    );
    const { pebble, crate: resting, planet: ground } = report.entities;
    expectNear(vec3.distance(pebble.position, ground.position), 1e5 + 0.1, 1e-3);
    expectNear(minus(pebble.velocity, velocity), [0, 0, 1], 0.01);
    expectNear(minus(resting.position, ground.position), [-1e5 - 0.5, 0, 0], 0.01);
    expect(collisions(report, 'pebble')).toHaveLength(1);
  });

  test.each(['dynamic', 'static'])(
    'balls creep alike at both ends of a 3 km %s station',
    async (type) => {
      const surface = { friction: 0 };
      const press = tag(
        'MotorController',
        { name: 'press' },
        tag('Motor', { key: 'W', force: [0, -1, 0] }),
      );
      const ends = [-1490, 1490].map((x) =>
        body(`at${x}`, surface, {
          position: [x, 11, 0],
          velocity: [0.005, 0, 0],
          controller: 'press',
        }),
      );
      const { entities } = await fly(
        level(
          {},
          press,
          body('station', { type, mass: 1e9, ...surface }, {}, box([3000, 20, 20])),
          ends,
        ),
        10,
        ['W'],
      );
      expectNear(entities['at-1490'].position, [-1489.95, 11, 0], 3e-3);
      expectNear(entities.at1490.position, [1490.05, 11, 0], 3e-3);
    },
  );

  test('a crate rides on the inner wall of a spinning drum', async () => {
    const drum = body(
      'drum',
      { type: 'kinematic', friction: 1 },
      { angularVelocity: [18, 0, 0] },
      box([20, 2, 20], { position: [0, -101, 0] }),
      box([20, 2, 20], { position: [0, 101, 0] }),
    );
    const report = await fly(
      level(
        {},
        drum,
        crate('a', [0, -99.5, 0], {
          velocity: [0, 0, -9.95 * Math.PI],
          angularVelocity: [18, 0, 0],
        }),
      ),
      10,
    );
    expectNear(report.entities.a.position, [0, 99.5, 0], 0.15);
    expect(collisions(report)).toHaveLength(1);
  });

  test('balls that roll together and apart keep their momentum', async () => {
    const smooth = { friction: 0, restitution: 0 };
    const { a, b } = (
      await fly(
        level(
          EARTH,
          floor(smooth),
          body('a', { mass: 3, ...smooth }, { position: [-5, 1, 0], velocity: [4, 0, 0] }),
          body('b', smooth, { position: [0, 1, 1] }),
        ),
        3,
      )
    ).entities;
    const normal = [Math.sqrt(3) / 2, 0, 0.5];
    expectNear(b.velocity, times(normal, 3 * normal[0]), 0.01);
    expectNear(plus(times(a.velocity, 3), b.velocity), [12, 0, 0], 1e-3);
  });
});
