import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { SHIPPED_LEVELS } from '../level/support';
import { driftwing } from '../support/project-copy';

test.each(SHIPPED_LEVELS)('%s keeps all its state in snapshots', { timeout: 300_000 }, (level) => {
  // A whole mission takes too long here; this is time enough for shots to land.
  const length = readFileSync(level, 'utf8').includes('<Mission') ? ['--seconds', 30] : [];
  expect(driftwing(['check', '--sync', level, ...length])).toMatchObject({ status: 0, stderr: '' });
});
