import { expect, test } from 'vitest';
import { SHIPPED_LEVELS } from '../level/support';
import { driftwing } from '../support/project-copy';

const LARGE = ['levels/belt.xml', 'levels/fleet.xml'];

// One process for many levels, since most of a short flight's time goes on warming up.
test.each([
  ['the small levels', SHIPPED_LEVELS.filter((level) => !LARGE.includes(level)), 8],
  ['the large levels', LARGE, 0.2],
])('all the state of %s is in snapshots', { timeout: 300_000 }, (_, levels, seconds) => {
  const { status, stdout, stderr } = driftwing([
    'check',
    '--sync',
    ...levels,
    '--seconds',
    seconds,
  ]);
  expect({ status, stderr }).toEqual({ status: 0, stderr: '' });
  for (const level of levels) expect(stdout).toContain(`${level}: in sync for`);
});
