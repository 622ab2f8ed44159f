/**
 * Pins behaviour to the bit. A move or a rename must leave these hashes alone, and a commit that
 * changes one says why.
 */
import { readdirSync } from 'node:fs';
import { expect, test } from 'vitest';
import { body, box, EARTH, floor, level, sphere, tag } from '../physics/scene';
import { startFlight } from '../support/flight';

/** Seconds flown and the hash after them. The missions are flown long enough for shots to land. */
const LEVELS = {
  'arena.xml': [20, '77f7fa39bd098264'],
  'belt.xml': [0.5, '01b41809dd166aad'],
  'campaign.xml': [1, 'cae2aa5c7e1ff885'],
  'carrier.xml': [10, '52bfe8a73560373d'],
  'collisions.xml': [10, '954fef10b4420a63'],
  'docking.xml': [20, 'c26555e212a6f136'],
  'dogfight.xml': [30, '57b2cf5d53627b0c'],
  'escort.xml': [30, '355e481d0cd2aeb1'],
  'fleet.xml': [0.5, '2ba6f170de8bb5f6'],
  'lander.xml': [5, '2db78f3f712816fb'],
  'ring-run.xml': [20, 'caae717216e6b39e'],
  'roly-poly.xml': [10, '4ad956b5c54019f4'],
  'space.xml': [10, '7fbf6043526aabb8'],
};

test('every shipped level is pinned', () => {
  expect(readdirSync('levels').filter((name) => name.endsWith('.xml'))).toEqual(
    Object.keys(LEVELS),
  );
});

test.each(Object.entries(LEVELS))('%s flies as it did', async (file, [seconds, hash]) => {
  const { simulation, run } = await startFlight(`levels/${file}`);
  simulation.engageAutopilot();
  expect(run(seconds, ['W', 'Q']).hash).toBe(hash);
});

test('a chaotic pile falls as it did', async () => {
  const shapes = [sphere(0.5), box([1, 0.8, 0.6]), tag('Capsule', { radius: 0.3, height: 0.6 })];
  const bodies = Array.from({ length: 64 }, (_, index) => {
    const position = [1.3 * (index % 4), 1 + 1.4 * (index >> 4), 1.3 * ((index >> 2) % 4)];
    const placement = { position, rotation: [37 * index, 11 * index, 0], velocity: [0, -2, 0] };
    return body(`b${index}`, { mass: 1 + (index % 5) }, placement, shapes[index % 3]);
  });
  const joint = tag('Joint', { a: 'b62', b: 'b63' });
  const shot = body('shot', { mass: 20 }, { position: [-300, 32, 2], velocity: [120, 0, 0] });

  const { run } = await startFlight(level(EARTH, floor(), bodies, joint, shot));
  const { hash, events } = run(5);
  expect(events.some(({ entity, other }) => [entity, other].includes('shot'))).toBe(true);
  expect(hash).toBe('115f0ee7165d96f6');
});
