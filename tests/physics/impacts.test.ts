import { describe, expect, test } from 'vitest';
import { expectNear } from '../support/expect-near';
import { fly } from '../support/flight';
import {
  body,
  box,
  collisions,
  EARTH,
  floor,
  level,
  minus,
  SIMPLE,
  SMOOTH,
  sphere,
  tag,
  times,
} from './scene';

describe('a single impact', () => {
  test.each([
    ['simple', 1, 1e-9],
    ['simple', 900, 1e-9],
    ['physical', 0.3, 3e-4],
    ['physical', 30_000, 3e-4],
  ])('an oblique %s bounce at %d m/s has the closed form', async (response, speed, error) => {
    const report = await fly(
      level(
        {},
        body(
          'a',
          { mass: 2, response, ...SMOOTH },
          { position: [-3, 0, 0], velocity: [speed, 0, 0] },
        ),
        body('b', { mass: 5, response, ...SMOOTH }, { position: [0, 1, 0] }),
      ),
      5,
    );
    const normal = [Math.sqrt(3) / 2, 0.5, 0];
    const impulse = (2 * speed * normal[0]) / (1 / 2 + 1 / 5);
    expectNear(
      report.entities.a.velocity,
      minus([speed, 0, 0], times(normal, impulse / 2)),
      speed * error,
    );
    expectNear(report.entities.b.velocity, times(normal, impulse / 5), speed * error);

    const [event, ...more] = collisions(report);
    expect(more).toEqual([]);
    const whereBWas = minus(
      report.entities.b.position,
      times(report.entities.b.velocity, 5 - event.time),
    );
    expectNear([...event.normal, ...event.point], [...normal, ...minus(whereBWas, normal)], 1e-3);
    expectNear(event.impulse, impulse, 1e-3 * impulse);
  });

  test.each([
    ['ball', sphere(0.5)],
    ['capsule', tag('Capsule', { radius: 0.2, height: 1 })],
  ])('an off-centre hit by a %s follows the impulse formula', async (_, shape) => {
    const surface = { restitution: 0.5, friction: 0 };
    const { a, beam } = (
      await fly(
        level(
          {},
          body('a', surface, { position: [-3, 1.5, 0], velocity: [2, 0, 0] }, shape),
          body('beam', { mass: 6, ...surface }, {}, box([1, 4, 1])),
        ),
        1.2,
      )
    ).entities;
    const impulse = (1.5 * 2) / (1 + 1 / 6 + 1.5 ** 2 / 8.5);
    expectNear(a.velocity, [2 - impulse, 0, 0], 2e-3);
    expectNear(beam.angularVelocity, [0, 0, (-1.5 * impulse) / 8.5], 2e-3);
  });

  test.each([0.5, 10, 2000])('crates that meet face on at %d m/s do not spin', async (speed) => {
    const { a, b } = (
      await fly(
        level(
          {},
          body(
            'a',
            { restitution: 0.5 },
            { position: [-1.4, 0, 0], velocity: [speed, 0, 0] },
            box([1, 1, 1]),
          ),
          body('b', { restitution: 0.5 }, {}, box([1, 1, 1])),
        ),
        1,
      )
    ).entities;
    expectNear(
      [...a.velocity, ...b.velocity],
      [speed / 4, 0, 0, (3 * speed) / 4, 0, 0],
      2e-3 * speed,
    );
    expectNear(b.angularVelocity, [0, 0, 0], 5e-3 * speed);
  });

  test.each([
    [0.05, 10 - 0.05 * 15],
    [1, 50 / 7],
  ])('friction of %d makes a glancing ball slide or roll', async (friction, speed) => {
    const surface = { restitution: 0.5, friction };
    const { a } = (
      await fly(
        level(
          {},
          floor(surface),
          body('a', surface, { position: [0, 3, 0], velocity: [10, -10, 0] }),
        ),
        1,
      )
    ).entities;
    expectNear(a.velocity, [speed, 5, 0], 1e-3);
    expectNear(a.angularVelocity, [0, 0, -2.5 * (10 - speed)], 1e-3);
  });

  test('an elastic ball bounces back to its height for half a minute', async () => {
    const report = await fly(
      level(EARTH, floor(SMOOTH), body('a', SMOOTH, { position: [0, 5.9, 0] })),
      30,
    );
    expectNear(report.entities.a.position, [0, 5.9, 0], 0.02);
    expect(collisions(report)).toHaveLength(15);
  });
});

describe('several hits in one tick', () => {
  test.each([
    ['simple', 0],
    ['simple', 3],
    ['physical', 0],
    ['physical', 3],
  ])('%s balls %d m apart pass a blow down the row', async (response, gap) => {
    const row = [1, 2, 3, 4].map((index) =>
      body(`b${index}`, { response, ...SMOOTH }, { position: [index * (2 + gap), 0, 0] }),
    );
    const report = await fly(
      level(
        {},
        body('b0', { response, ...SMOOTH }, { position: [-4, 0, 0], velocity: [3000, 0, 0] }),
        row,
      ),
      1 / 60,
    );
    expectNear(
      Object.values(report.entities).map(({ velocity }) => velocity[0]),
      [0, 0, 0, 0, 3000],
      1e-6,
    );
    expectNear(report.entities.b4.position[0], 50 - 4 + 8, 1e-3);
  });

  test('a block of 10,000 times the mass makes 314 collisions, as Galperin found', async () => {
    const report = await fly(
      level(
        {},
        body('wall', { type: 'static', ...SIMPLE }),
        body('light', SIMPLE, { position: [12, 0, 0] }),
        body(
          'heavy',
          { mass: 10_000, ...SIMPLE },
          { position: [24, 0, 0], velocity: [-100, 0, 0] },
        ),
      ),
      60,
    );
    expect(collisions(report)).toHaveLength(314);
  });

  test('two knocked bodies meet each other', async () => {
    const ball = (name, x, speed) =>
      body(name, SIMPLE, { position: [x, 0, 0], velocity: [speed, 0, 0] });
    const report = await fly(
      level({}, ball('a', -13, 1200), ball('b', -10, 0), ball('c', 10, 0), ball('d', 13, -1200)),
      1 / 60,
    );
    expect(collisions(report, 'b').map(({ entity, other }) => entity + other)).toEqual([
      'ab',
      'bc',
      'ab',
    ]);
  });
});
