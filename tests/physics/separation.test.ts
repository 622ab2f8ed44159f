import { expect, test } from 'vitest';
import { Collider } from '../../src/components/collider';
import { staysSeparated } from '../../src/physics/narrow-phase/culling';
import { kindOf } from '../../src/physics/narrow-phase/pair-kind';
import { WorldPhysics } from '../../src/physics/system';
import { timeOfImpact } from '../../src/physics/time-of-impact';
import { createScene } from './random-scene';

test('no pair that a plane is said to part touches within the tick', () => {
  const { world, random, within, spawn } = createScene(7);
  const spawnOne = () =>
    spawn({
      position: within(2),
      velocity: within(random.pick([1, 40])),
      angularVelocity: within(random.pick([0, 1, 30])),
      force: within(random.pick([0, 3000])),
      scale: random.between(0.5, 1.5),
    });
  const couples = Array.from({ length: 2000 }, () => [spawnOne(), spawnOne()]);
  world.flush();

  const bodies = world.resource(WorldPhysics).bodies.refresh();
  const { pairCache } = world.resource(WorldPhysics);
  const { response } = world.columns(Collider);
  const touches = ([a, b]) => {
    const pair = pairCache.pairOf(pairCache.fixtureOf(a), pairCache.fixtureOf(b));
    pair.refresh(kindOf(pair.a, pair.b), world.tick);
    return timeOfImpact(pair, 0) < Infinity;
  };
  const parted = couples.filter(([a, b]) => staysSeparated(bodies, response, a, b));

  expect(parted.filter(touches)).toEqual([]);
  expect(parted.length).toBeGreaterThan(200);
  expect(couples.filter(touches).length).toBeGreaterThan(200);
});
