import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { afterAll, expect, onTestFinished, test } from 'vitest';
import { INDEX_ADDRESS, manifestAddress } from '../../src/page/level-addresses';
import { copyProject, driftwing, makeScratchFolder, succeed } from '../support/project-copy';

const scratch = makeScratchFolder();
afterAll(scratch.remove);

const ship = (
  more,
) => `<level><Variable name="credits" value="0" keep="game"/><PhysicsModel name="m"/>
  <MotorController name="keys"><Motor key="W" force="6 0 0"/></MotorController>
  <PhysicsEntity name="ship" physicsModel="m" controller="keys"/>${more}</level>`;
const mission = (end) => `<Mission><Elapsed seconds="2"/>${end}</Mission>`;
scratch.write('first.xml', ship(mission('<GoTo file="more/second.xml"/>')));
scratch.write(
  'more/second.xml',
  ship(`<Variable name="pilot" value="Ann" keep="game"/>${mission('')}`),
);

const command = (...args) => driftwing(args, { cwd: scratch.folder });
const report = (...args) => JSON.parse(succeed(command(...args, '--json')));

test('a campaign is saved, loaded, recorded and replayed', { timeout: 120_000 }, () => {
  const start = [
    'run',
    join(scratch.folder, 'first.xml'),
    '--hold',
    'W',
    '--set',
    'credits=7',
    '--set',
    'pilot=007',
  ];
  const whole = report(...start, '--seconds', 3.5);
  expect(whole).toMatchObject({
    level: 'second',
    time: 1.5,
    variables: { credits: 7, pilot: '007' },
  });

  report(...start, '--seconds', 1, '--save', 'a.save');
  const load = ['run', 'first.xml', '--hold', 'W', '--load', 'a.save'];
  report(...load, '--seconds', 1.5, '--save', 'a.save', '--record', 'a.json');
  const end = command(...load, '--seconds', 1, '--json');
  expect([JSON.parse(end.stdout).hash, end.stderr]).toEqual([whole.hash, '']);
  expect(report('replay', 'a.json')).toMatchObject({ level: 'second', time: 0.5 });
  expect(readFileSync(join(scratch.folder, 'a.json'), 'utf8')).not.toContain(scratch.folder);
});

test('--press holds and taps keys, and --watch adds components', { timeout: 60_000 }, () => {
  const args = ['--press', 'W@0.5-1,W@1.25', '--watch', 'rigidbody,Motor', '--seconds', 1.5];
  const { ship } = report('run', 'first.xml', ...args).entities;
  // 6 N on 1 kg, for 30 ticks and one more.
  expect(ship.velocity[0]).toBeCloseTo(3.1, 9);
  expect(ship).toMatchObject({ RigidBody: { mass: 1 }, Motor: [{ force: [6, 0, 0] }] });
});

test('--fly plays a campaign through, and each level once', { timeout: 60_000 }, () => {
  expect(
    succeed(command('check', '--fly', 'more/second.xml', 'first.xml'))
      .trim()
      .split('\n'),
  ).toEqual([
    'first.xml: won in 2.0 s, and on to more/second.xml',
    'more/second.xml: won in 2.0 s',
  ]);
});

scratch.write('broken.xml', ship(mission('<GoTo file="more/bad.xml"/>')));
scratch.write('more/bad.xml', '<level><Entty/></level>');

test.each([
  [['check', 'broken.xml'], 1, /^more\/bad.xml:1:8: error/],
  [['run', 'first.xml', '--load', 'first.xml'], 1, /first.xml: This is not a saved game/],
  [['run', 'first.xml', '--load', 'none.save'], 1, /none.save: no such file/],
  [['run', 'first.xml', '--save', 'broken.xml'], 2, /"broken.xml", which is not a save/],
  [['run', 'first.xml', '--set', 'credit=1'], 2, /did you mean "credits"/],
  [['run', 'first.xml', '--set', 'credits=lots'], 2, /credits: expected a number/],
  [['run', 'first.xml', '--press', 'W@3-1'], 2, /ends before it starts/],
  [['run', 'first.xml', '--watch', 'Helth'], 2, /did you mean "Health"/],
])('%j is refused', { timeout: 60_000 }, (args, status, message) => {
  expect(command(...args)).toMatchObject({ status, stderr: expect.stringMatching(message) });
});

test('a built site holds the levels that its own lead to', { timeout: 300_000 }, () => {
  const { bin, folder, write, remove } = copyProject();
  onTestFinished(remove);
  write('levels/first.xml', ship(mission('<GoTo file="act 2/first.xml"/>')));
  write('levels/act 2/first.xml', ship(mission('<GoTo file="../first.xml"/>')));
  succeed(driftwing(['build'], { bin, cwd: folder }));

  const built = (address) => readFileSync(join(folder, 'dist', address), 'utf8');
  const { levels, menu } = JSON.parse(built(INDEX_ADDRESS));
  const sequels = levels.filter(({ id }) => !menu.includes(id));
  const { id, path } = sequels.find((each) => each.path === 'levels/act 2/first.xml');
  expect(built(JSON.parse(built(manifestAddress(id))).files[path])).toContain('"../first.xml"');
});

test('text that is also the name of a file loads as it was, from any folder', () => {
  const file = scratch.write('named.xml', ship('<Variable name="last" value="named.xml"/>'));
  const saved = report('run', 'named.xml', '--seconds', 0.1, '--save', 'named.save');
  const loaded = report('run', file, '--seconds', 0, '--load', 'named.save');
  expect(loaded).toMatchObject({ hash: saved.hash, variables: { last: 'named.xml' } });
}, 60_000);
