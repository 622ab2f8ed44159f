import { describe, expect, test } from 'vitest';
import { spawnAt } from '../../src/components/body';
import { gravityAt } from '../../src/physics/gravity';
import { closestPoint, joinedBodies, rayCast } from '../../src/physics/queries';
import { startFlight } from '../support/flight';
import { body, level, tag } from './scene';

const BALL = [
  tag('PhysicsModel', { name: 'ball' }),
  tag('Prefab', { name: 'ball', physicsModel: 'ball' }),
];

describe('a reference', () => {
  const ray = { origin: [-10, 0, 0], direction: [1, 0, 0] };

  async function start() {
    const well = tag('Gravity', { strength: 100 });
    const flight = await startFlight(
      level(
        {},
        BALL,
        tag('PhysicsEntity', { name: 'a', physicsModel: 'ball' }, well),
        body('b', {}, { position: [5, 0, 0] }),
        tag('Joint', { a: 'a', b: 'b' }),
      ),
    );
    const [a, b] = ['a', 'b'].map((name) => flight.world.find(name));
    return { ...flight, a, b, ref: flight.world.refer(a) };
  }

  test('does for its entity', async () => {
    const { world, a, b, ref } = await start();
    expect(rayCast(world, ray, { ignore: ref }).entity).toBe(b);
    expect(closestPoint(world, ref, [0, 4, 0])).toMatchObject({ entity: a, distance: 3 });
    expect(joinedBodies(world, ref)).toEqual([a, b]);
    expect(gravityAt(world, [10, 0, 0])[0]).toBeCloseTo(-1, 12);
    expect(gravityAt(world, [10, 0, 0], ref)[0]).toBe(0);
  });

  test('that is dead does not stand for the next holder of its id', async () => {
    const { world, run, a, ref } = await start();
    world.destroy(ref);
    run(1 / 60);
    expect(world.resolve(spawnAt(world, world.prefabs.get('ball')))).toBe(a);
    run(1 / 60);

    expect(rayCast(world, ray, { ignore: ref }).entity).toBe(a);
    expect(joinedBodies(world, ref)).toEqual([]);
    expect(() => closestPoint(world, ref, [0, 4, 0])).toThrow('the entity is gone');
  });
});
