import { expect, test } from 'vitest';
import { Collider } from '../../src/components/collider';
import { WorldBodies } from '../../src/physics/bodies';
import { WorldContacts } from '../../src/physics/contacts/contacts';
import { staysSeparated } from '../../src/physics/contacts/separation';
import { timeOfTouch } from '../../src/physics/contacts/time-of-touch';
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

  const bodies = world.resource(WorldBodies).refresh();
  const { roster } = world.resource(WorldContacts);
  const { response } = world.columns(Collider);
  const touches = ([a, b]) => {
    const pair = roster.pairOf(roster.partOf(a), roster.partOf(b));
    pair.refresh(world.tick);
    return timeOfTouch(pair, 0) < Infinity;
  };
  const parted = couples.filter(([a, b]) => staysSeparated(bodies, response, a, b));

  expect(parted.filter(touches)).toEqual([]);
  expect(parted.length).toBeGreaterThan(200);
  expect(couples.filter(touches).length).toBeGreaterThan(200);
});
