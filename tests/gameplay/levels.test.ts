/** Through the command line, whose bundled code runs a whole mission several times as fast. */
import { expect, test } from 'vitest';
import { driftwing } from '../support/project-copy';

function play(name, ...options) {
  const args = ['run', `levels/${name}.xml`, '--seconds', 300, '--json', ...options];
  const { stdout, stderr } = driftwing(args);
  expect(stderr).toBe('');
  return JSON.parse(stdout).outcome;
}

test.each(['ring-run', 'dogfight', 'escort'])('%s is won by the autopilot', (name) => {
  expect(play(name, '--autopilot')).toBe('win');
});

test('the wingman does not win the dogfight for a player who sits still', () => {
  expect(play('dogfight')).toBe('lose');
});
