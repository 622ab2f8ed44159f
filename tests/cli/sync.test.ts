import { expect, test } from 'vitest';
import { SHIPPED_LEVELS } from '../level/support';
import { driftwing } from '../support/project-copy';

test.each(SHIPPED_LEVELS)('%s keeps all its state in snapshots', { timeout: 300_000 }, (level) => {
  expect(driftwing(['check', '--sync', level])).toMatchObject({ status: 0, stderr: '' });
});
