import { spawn, spawnSync } from 'node:child_process';
import { once } from 'node:events';
import { existsSync, linkSync, lstatSync, mkdirSync, readdirSync, readFileSync } from 'node:fs';
import { renameSync, rmSync, symlinkSync } from 'node:fs';
import { basename, join } from 'node:path';
import { afterAll, describe, expect, test } from 'vitest';
import { driftwing, makeScratchFolder, OWN_BIN } from '../support/project-copy';

const scratch = makeScratchFolder();
afterAll(scratch.remove);

const at = (name) => join(scratch.folder, name);
const read = (name) => readFileSync(at(name), 'utf8');
const ticksIn = (name) => JSON.parse(read(name)).ticks;
const here = (...args) => driftwing(args, { cwd: scratch.folder });

const FILES = {
  'my levels/ship.xml': '<level><Entity name="ship"/></level>',
  'outer.xml': '<level><Include file="my levels/ship.xml"/></level>',
  'other.json': '<level name="driftwing-recording"/>',
  'logo.svg': '<svg xmlns="http://www.w3.org/2000/svg"></svg>',
};
for (const [name, text] of Object.entries(FILES)) scratch.write(name, text);
linkSync(at('outer.xml'), at('hard.json'));

test.each([
  [['--record', './my levels/../my levels/ship.xml'], 2, /would write over/],
  [['--plot', 'outer.xml'], 2, /would write over/],
  [['--record', 'hard.json'], 2, /a file of the level/],
  [['--record', 'other.json'], 2, /"other.json", which is not a recording/],
  [['--plot', 'logo.svg'], 2, /"logo.svg", which is not a plot/],
  [['--record', 'same', '--plot', 'same'], 2, /the file for --record/],
  [['--record', 'nowhere/out.json'], 1, /no folder "nowhere"/],
  [['--plot', 'my levels'], 1, /it is a folder/],
])('run %j is refused before anything is flown', (options, status, message) => {
  const stderr = expect.stringMatching(message);
  expect(here('run', 'outer.xml', ...options)).toMatchObject({ status, stdout: '', stderr });
  expect(Object.keys(FILES).map(read)).toEqual(Object.values(FILES));
});

test('an output replaces an empty file or its own kind, but not the other', () => {
  scratch.write('again.json', '');
  for (const seconds of [1, 2]) {
    const outputs = ['--record', 'again.json', '--plot', 'again.svg'];
    expect(here('run', 'outer.xml', '--seconds', seconds, ...outputs).status).toBe(0);
    expect(ticksIn('again.json')).toBe(60 * seconds);
  }
  expect(here('run', 'outer.xml', '--plot', 'again.json').status).toBe(2);
  expect(here('run', 'outer.xml', '--record', 'again.svg').status).toBe(2);
});

test('outputs name no folder of a level outside the game, and a replay still finds it', () => {
  const level = scratch.write('home/alice/levels/far.xml', FILES['my levels/ship.xml']);
  mkdirSync(at('home/alice/out'));
  const outputs = ['--record', at('far.json'), '--plot', at('far.svg')];
  driftwing(['run', level, '--seconds', 1, ...outputs]);
  for (const name of ['alice', basename(scratch.folder)]) {
    expect(read('far.json') + read('far.svg')).not.toContain(name);
  }

  scratch.write('far.xml', '<level name="A namesake"/>');
  expect(driftwing(['replay', at('far.json')])).toMatchObject({ status: 0, stderr: '' });

  renameSync(at('far.json'), at('home/alice/out/far.json'));
  renameSync(at('home/alice'), at('sent'));
  expect(driftwing(['replay', at('sent/out/far.json')])).toMatchObject({ status: 0, stderr: '' });
});

describe.skipIf(process.platform === 'win32')('on a POSIX system', () => {
  /** Does `interfere` once the flight is under way. */
  async function fly(options, interfere) {
    const args = [OWN_BIN, 'run', 'outer.xml', '--every', '1', ...options];
    const child = spawn(process.execPath, args, { cwd: scratch.folder });
    let stderr = '';
    child.stderr.on('data', (text) => (stderr += text));
    child.stdout.once('data', () => interfere(child));
    const [status] = await once(child, 'close');
    return { status, stderr };
  }

  const inShell = (script) =>
    spawnSync('sh', ['-c', script, process.execPath, OWN_BIN], {
      cwd: scratch.folder,
      encoding: 'utf8',
    });

  test('a symbolic link is judged by its target, and written through', () => {
    symlinkSync('other.json', at('to-level'));
    expect(here('run', 'outer.xml', '--record', 'to-level').status).toBe(2);

    symlinkSync('later.json', at('to-later'));
    expect(here('run', 'outer.xml', '--record', 'to-later', '--plot', 'later.json').status).toBe(2);
    expect(here('run', 'outer.xml', '--seconds', 1, '--record', 'to-later').status).toBe(0);
    expect([lstatSync(at('to-later')).isSymbolicLink(), ticksIn('later.json')]).toEqual([true, 60]);
  });

  test.each([
    ['SIGINT', 130],
    ['SIGTERM', 143],
    ['SIGHUP', 129],
  ])('%s ends a run early, and keeps its outputs', async (signal, status) => {
    const options = ['--seconds', '86400', '--record', signal, '--plot', `${signal}.svg`];
    expect(await fly(options, (child) => child.kill(signal))).toEqual({ status, stderr: '' });
    expect(ticksIn(signal)).toBeGreaterThanOrEqual(60);
    expect(ticksIn(signal)).toBeLessThan(86400 * 60);
    expect(read(`${signal}.svg`)).toMatch(/<\/svg>\s*$/);
  });

  test('a reader that stops ends a run only if it has no file to write', async () => {
    const stop = (child) => child.stdout.destroy();
    expect(await fly(['--seconds', '86400'], stop)).toEqual({ status: 0, stderr: '' });
    expect(await fly(['--seconds', '2000', '--record', 'piped'], stop)).toEqual({
      status: 0,
      stderr: '',
    });
    expect(ticksIn('piped')).toBe(120_000);
  });

  test.each([
    ['record', 'plot'],
    ['plot', 'record'],
  ])('a failed --%s is named, and the --%s is still written', async (failed, other) => {
    mkdirSync(at('doomed'));
    const options = ['--seconds', '86400', `--${failed}`, 'doomed/out', `--${other}`, other];
    const { status, stderr } = await fly(options, (child) => {
      rmSync(at('doomed'), { recursive: true });
      child.kill('SIGINT');
    });
    expect([status, existsSync(at(other))]).toEqual([1, true]);
    expect(stderr).toContain(`--${failed}: cannot write "doomed/out": no such file`);
  });

  test('a write that fails part way leaves the old file, and no other', () => {
    mkdirSync(at('small'));
    here('run', 'outer.xml', '--seconds', 1, '--record', 'small/out');
    const { status, stderr } = inShell('ulimit -f 1; "$0" "$1" run outer.xml --record small/out');
    expect([status, ticksIn('small/out'), readdirSync(at('small'))]).toEqual([1, 60, ['out']]);
    expect(stderr).toContain('cannot write "small/out"');
  });

  test('a report that does not fit in its file is an error', () => {
    const entities = Array.from({ length: 50 }, (_, index) => `<Entity name="e${index}"/>`);
    scratch.write('crowd.xml', `<level>${entities.join('')}</level>`);
    const { status, stderr } = inShell(
      'ulimit -f 1; "$0" "$1" run crowd.xml --seconds 1 --json > report',
    );
    expect(status).toBe(1);
    expect(stderr).toMatch(/^driftwing: cannot write to standard output: .*\n$/);
  });

  test.skipIf(!existsSync('/dev/full')).each(['run outer.xml --json', 'help'])(
    '%s fails if standard output does',
    (command) => {
      const { status, stderr } = inShell(`"$0" "$1" ${command} > /dev/full`);
      expect(status).toBe(1);
      expect(stderr).toMatch(/standard output: .*no space left/);
    },
  );
});
