import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { runUntil } from '../pilots/support';
import { expectNear } from '../support/expect-near';
import { startFlight } from '../support/flight';

/** The deck is 2,501 m from the moon's centre, and the soles are 3.4 m below the lander's origin. */
const STANDING = 2504.4;

/** The shipped level, with the lander just over the pad or the ground beside it, and no boulders. */
function landing(speed, degreesAway = 0) {
  const xml = readFileSync('levels/lander.xml', 'utf8')
    .replace('rotation.z="42"', `rotation.z="${degreesAway}"`)
    .replace(/position="0 2850 0"[^>]*/, `position.y="${STANDING + 0.05}" velocity.y="${-speed}"`)
    .replace(/<Scatter.*?<\/Scatter>/gs, '');
  return startFlight(xml);
}

const reasonOf = ({ events }) => events.find(({ type }) => type === 'mission')?.reason;

test('the legs take a landing near the limit, and full thrust then snaps the rope', async () => {
  const flight = await landing(2.8);
  const { entities } = runUntil(flight, 10, () => flight.world.find('rope') !== undefined);
  // Four springs of 9,000 N/m bear 4,000 kg at 1.61 m/s².
  expectNear(entities.player.position[1], STANDING - (4000 * 1.61) / 36000, 0.02);
  expect(reasonOf(flight.run(5, ['Space']))).toBe('The rope snapped.');
});

test.each([
  [4, 0, /Touched down at 4\.0/],
  [9, 2, /leg gave way|destroyed/],
])('coming down at %i m/s, %i° round the moon from the pad, loses', async (speed, away, reason) => {
  expect(reasonOf((await landing(speed, away)).run(1))).toMatch(reason);
});
