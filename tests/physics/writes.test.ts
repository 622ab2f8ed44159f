import { describe, test } from 'vitest';
import { teleport } from '../../src/components/body';
import { Collider } from '../../src/components/collider';
import { RigidBody } from '../../src/components/rigid-body';
import { Transform } from '../../src/components/transform';
import { expectNear } from '../support/expect-near';
import { startFlight } from '../support/flight';
import { crate, EARTH, floor, level } from './scene';

describe('writes during contact', () => {
  async function resting(change, seconds = 0.5) {
    const { world, run } = await startFlight(
      level(EARTH, floor({ friction: 0 }), crate('a', [0, 0.5, 0], {}, { friction: 0 })),
    );
    run(1);
    change(world, world.find('a'));
    return run(seconds).entities.a;
  }

  test('a velocity', async () => {
    const a = await resting(
      (world, entity) => (world.get(entity, RigidBody).velocity = [800, 5, 0]),
    );
    expectNear(a.position, [400, 0.5 + 2.5 - 4.9 / 4, 0], 0.01);
  });

  test('a pose', async () => {
    expectNear(
      (await resting((world, entity) => teleport(world, entity, [1e6, 0.5, 7]))).position,
      [1e6, 0.5, 7],
      0.003,
    );
  });

  test('a mass', async () => {
    const a = await resting((world, entity) =>
      Object.assign(world.get(entity, RigidBody), { mass: 4, force: [240, 0, 0] }),
    );
    expectNear(a.velocity, [1, 0, 0], 1e-3);
  });

  test('a type', async () => {
    const a = await resting((world, entity) =>
      Object.assign(world.get(entity, RigidBody), { type: 'kinematic', velocity: [0, -2, 0] }),
    );
    expectNear(a.position, [0, -0.5, 0], 0.003);
  });

  test('a scale', async () => {
    expectNear(
      (await resting((world, entity) => (world.get(entity, Transform).scale = 2), 3)).position,
      [0, 1, 0],
      0.02,
    );
  });

  test('a response', async () => {
    const a = await resting((world, entity) => (world.get(entity, Collider).response = 'sensor'));
    expectNear(a.velocity, [0, -4.9, 0], 1e-3);
  });

  test('the end of what it stands on', async () => {
    expectNear(
      (await resting((world) => world.destroy(world.find('floor')))).velocity,
      [0, -9.8 * (0.5 - 1 / 60), 0],
      1e-3,
    );
  });
});
