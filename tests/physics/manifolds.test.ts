import { describe, expect, test } from 'vitest';
import { Collision } from '../../src/components/collider';
import { expectNear } from '../support/expect-near';
import { fly, startFlight } from '../support/flight';
import { body, box, collisions, EARTH, floor, level, SMOOTH, sphere, tag, WALL } from './scene';

describe('a blow at several points at once', () => {
  const pair = (radius, apart) =>
    [apart, -apart].map((z) => sphere(radius, { position: [0, 0, z] }));

  test('a dumbbell that lands level bounces straight up', async () => {
    const model = { restitution: 0.5 };
    const falling = { position: [0, 2, 0], velocity: [0, -4, 0] };
    const xml = level({}, floor(model), body('a', model, falling, pair(0.5, 2)));
    const { a } = (await fly(xml, 1)).entities;
    expectNear([...a.velocity, ...a.angularVelocity], [0, 2, 0, 0, 0, 0], 1e-6);
  });

  test('a ball comes straight back out of a groove', async () => {
    const ball = body('a', SMOOTH, { position: [-5, 0, 0], velocity: [5, 0, 0] });
    const { a } = (await fly(level({}, body('groove', WALL, {}, pair(1, 1.2)), ball), 2)).entities;
    expectNear(a.velocity, [-5, 0, 0], 1e-6);
  });

  test('legs on joints share the blow by the lever rule, and each reports its part', async () => {
    const leg = (name, x, mass) =>
      body(name, { ...SMOOTH, mass }, { position: [x, 1.1, 0], velocity: [0, -12, 0] });
    const joint = tag('Joint', { a: 'light', b: 'heavy' });
    const { simulation, run } = await startFlight(
      level({}, leg('light', -4, 1), floor(SMOOTH), leg('heavy', 4, 3), joint),
    );
    const blows = simulation.tick({ controls: {} }).filter(({ type }) => type === Collision);
    expectNear(blows.map(({ impulse }) => impulse).sort(), [2 * 12, 2 * 3 * 12], 1e-4);
    expectNear(run(0.5).entities.light.velocity, [0, 12, 0], 1e-5);
  });

  test('a ball bounces off the wall of the body that it slides on', async () => {
    const model = { friction: 0, restitution: 0.5 };
    const room = [
      box([20, 1, 20], { position: [0, -0.5, 0] }),
      box([1, 9, 20], { position: [5, 0, 0] }),
    ];
    const ball = body('a', model, { position: [0, 1, 0], velocity: [8, 0, 0] });
    const xml = level(EARTH, body('room', { type: 'static', ...model }, {}, room), ball);
    expectNear((await fly(xml, 1)).entities.a.velocity, [-4, 0, 0], 0.05);
  });

  test('bodies at one place each report every other, once', async () => {
    const balls = Array.from({ length: 50 }, (_, index) => body(`ball${index}`, {}));
    expect(collisions(await fly(level({}, balls), 1 / 60))).toHaveLength((50 * 49) / 2);
  });
});
