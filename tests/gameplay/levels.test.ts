/** Through the command line, whose bundled code runs a whole mission several times as fast. */
import { describe, expect, test } from 'vitest';
import { driftwing, succeed } from '../support/project-copy';

/** The outcome, and the share of its hull that the player has every 2 s. */
function play(name, ...options) {
  const args = ['run', `levels/${name}.xml`, '--seconds', 300, '--json', ...options];
  const { stdout, stderr } = driftwing([...args, '--every', 2, '--watch', 'Health']);
  expect(stderr).toBe('');
  const reports = stdout
    .trim()
    .split('\n')
    .map((line) => JSON.parse(line));
  const hull = reports.map(({ entities: { player } }) =>
    player?.Health ? 1 - player.Health.damage / player.Health.points : 0,
  );
  return { outcome: reports.at(-1).outcome, hull };
}

test.each(['ring-run', 'escort'])('%s is won by the autopilot', (name) => {
  expect(play(name, '--autopilot').outcome).toBe('win');
});

test('the arena is fought to its end, and a player who sits still does not win it', () => {
  const args = ['run', 'levels/arena.xml', '--seconds', 301, '--json'];
  const { outcome, events } = JSON.parse(succeed(driftwing(args)));
  expect(outcome).toBe('lose');
  expect(events.at(-1).reason).toMatch(/^\w+ won\.$/);
  expect(events.filter(({ type }) => type === 'respawned').length).toBeGreaterThanOrEqual(7);
}, 300_000);

describe('the campaign', { timeout: 300_000 }, () => {
  function run(name, ...options) {
    const args = ['run', `levels/${name}.xml`, '--seconds', 900, '--json', ...options];
    return JSON.parse(succeed(driftwing(args)));
  }
  const goalsOf = ({ events }) => events.filter(({ type }) => type === 'goal');

  test('is won by check --fly', () => {
    const output = succeed(driftwing(['check', '--fly', 'levels/campaign.xml']));
    expect(output.match(/\w+(?=\.xml: won)/g)).toEqual(['campaign', 'mine', 'lantern', 'blockade']);
  });

  test('has another last battle for each upgrade, and both can be won', () => {
    const fromStation = ['campaign/lantern', '--set', 'ore=12', '--autopilot'];
    const first = run(...fromStation);
    expect(first).toMatchObject({ outcome: 'win', variables: { upgrade: 'torpedoes' } });
    expect(goalsOf(first).map(({ text }) => text)).toContain('Sink the Magpie');

    // The autopilot sells a second after docking, and would buy a second after that.
    const second = run(...fromStation, '--press', `Choice2@${goalsOf(first)[0].time + 1.5}`);
    expect(second).toMatchObject({ outcome: 'win', variables: { upgrade: 'guns' } });
    expect(goalsOf(second).map(({ text }) => text)).toContain('See her past the Magpie');
  });

  test.each(['torpedoes', 'guns'])('is lost with %s by a player who sits still', (upgrade) => {
    expect(run('campaign/blockade', '--set', `upgrade=${upgrade}`).outcome).toBe('lose');
  });
});

describe.each(['dogfight', 'carrier'])('%s', { timeout: 300_000 }, (name) => {
  test('is won by the autopilot, which never has less than a third of its hull', () => {
    const { outcome, hull } = play(name, '--autopilot');
    expect(outcome).toBe('win');
    expect(Math.min(...hull)).toBeGreaterThan(1 / 3);
  });

  test.each([
    ['sits still', []],
    ['flies straight in with the trigger held', ['--hold', 'W,Space']],
  ])('costs a player who %s the ship', (_, options) => {
    const { outcome, hull } = play(name, ...options);
    expect([outcome, hull.at(-1)]).toEqual(['lose', 0]);
  });
});

function flyLander(seconds, ...options) {
  const args = [
    'run',
    'levels/lander.xml',
    '--seconds',
    seconds,
    '--watch',
    'Propellant',
    '--json',
  ];
  return JSON.parse(driftwing([...args, ...options]).stdout);
}

test('the autopilot wins Lander with a third of its fuel to spare, and the pod aloft', () => {
  const { outcome, entities } = flyLander(150, '--autopilot');
  expect(outcome).toBe('win');
  expect(entities.player.Propellant.used / entities.player.Propellant.impulse).toBeLessThan(2 / 3);
  expect(entities.pod.position[1]).toBeGreaterThan(entities.pad.position[1] + 50);
});

test('a lander that is left alone passes over the pad, and stays in orbit', () => {
  const { outcome, entities } = flyLander(60);
  expect(outcome).toBe('running');
  expect(Math.hypot(...entities.player.position)).toBeCloseTo(2850, -1);
});

test.each([
  ['holds the main engine', ['--hold', 'Space'], /Out of fuel/],
  ['leaves orbit and falls', ['--press', 'ArrowDown@0-3.5,Space@4-14'], /destroyed/],
])('a lander that %s is lost', (_, options, reason) => {
  const { outcome, events } = flyLander(120, ...options);
  expect(outcome).toBe('lose');
  expect(events.findLast(({ type }) => type === 'mission').reason).toMatch(reason);
});
