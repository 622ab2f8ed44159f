import { describe, expect, test } from 'vitest';
import { expectNear } from '../support/expect-near';
import { fly } from '../support/flight';
import { body, box, collisions, EARTH, level, SIMPLE, WALL } from './scene';

describe('responses', () => {
  const ship = (speed, model = {}) =>
    body('ship', { mass: 1000, ...model }, { velocity: [speed, 0, 0] });

  test.each([20, 9000])(
    'at %d m/s a sensor reports once and pushes nothing, and a mine explodes',
    async (speed) => {
      const report = await fly(
        level(
          {},
          ship(speed),
          body(
            'gate',
            { type: 'static', response: 'sensor' },
            { position: [20, 0, 0] },
            box([1, 9, 9]),
          ),
          body('mine', { response: 'explode' }, { position: [50, 0, 0] }),
        ),
        4,
      );
      expect(collisions(report).map(({ other, impulse }) => [other, Math.sign(impulse)])).toEqual([
        ['gate', 0],
        ['mine', 1],
      ]);
      expect(report.entities.mine).toBeUndefined();
      expectNear(report.entities.ship.velocity, [speed * (1 - 1.3 / 1001), 0, 0], 1e-9 * speed);
    },
  );

  test('a kinematic missile explodes on a static wall', async () => {
    const report = await fly(
      level(
        {},
        ship(50, { type: 'kinematic', response: 'explode' }),
        body('wall', WALL, { position: [20, 0, 0] }, box([1, 9, 9])),
      ),
      1,
    );
    expect(Object.keys(report.entities)).toEqual(['wall']);
  });

  test('a simple body is physical against any other', async () => {
    const report = await fly(
      level(
        {},
        ship(10, { ...SIMPLE, restitution: 0 }),
        body('wall', { type: 'static', restitution: 0 }, { position: [5, 0, 0] }, box([1, 9, 9])),
      ),
      1,
    );
    expectNear(
      [...report.entities.ship.position, ...report.entities.ship.velocity],
      [3.5, 0, 0, 0, 0, 0],
      1e-3,
    );
  });

  test('bodies touch only if each is on a layer that the other collides with', async () => {
    const report = await fly(
      level(
        {},
        ship(10, { layers: 'ships', collidesWith: 'rocks' }),
        body('ghost', { layers: 'ghosts' }, { position: [5, 0, 0] }),
        body('shy', { layers: 'rocks', collidesWith: 'rocks' }, { position: [10, 0, 0] }),
        body('rock', { layers: 'rocks' }, { position: [15, 0, 0] }),
      ),
      2,
    );
    expect(collisions(report).map(({ other }) => other)).toEqual(['rock']);
  });

  test('a simple ball rests on another under gravity and drag', async () => {
    const report = await fly(
      level(
        EARTH,
        body('base', { type: 'static', ...SIMPLE }),
        body('a', { drag: 2, ...SIMPLE }, { position: [0, 2.1, 0] }),
      ),
      30,
    );
    expectNear(report.entities.a.position, [0, 2, 0], 0.01);
  });
});
