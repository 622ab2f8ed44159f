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
  'arena.xml': [20, 'eba4b8d08e4b2560'],
  'belt.xml': [0.5, 'd0764683e204fe3b'],
  'campaign.xml': [1, '10da19d2bca7a23e'],
  'carrier.xml': [10, 'e3143f26aabc0826'],
  'collisions.xml': [10, 'f4a3e2171c04e891'],
  'docking.xml': [20, '2fcf4bea8c9da00c'],
  'dogfight.xml': [30, '856b36a2311e7e85'],
  'escort.xml': [30, '5a068c1fd8cd2712'],
  'fleet.xml': [0.5, '727b12d95ab93dc3'],
  'lander.xml': [5, 'a71ee751afdeba0f'],
  'ring-run.xml': [20, '3072765f006c4744'],
  'roly-poly.xml': [10, '4ad956b5c54019f4'],
  'space.xml': [10, 'cfab43f579305fb7'],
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
  expect(hash).toBe('ad007ef64d424432');
});
