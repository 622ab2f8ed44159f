/** The template as people get it: installed from a package or a git address, far from this checkout. */
import { execFileSync } from 'node:child_process';
import { cpSync, existsSync, mkdirSync, readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { afterAll, beforeAll, describe, expect, test } from 'vitest';
import { browserTest, useBrowser } from '../support/browser';
import {
  driftwing,
  makeScratchFolder,
  startServer,
  userEnvironment,
} from '../support/project-copy';

const scratch = makeScratchFolder();
const open = useBrowser();
afterAll(scratch.remove);

const LEVEL = `<level>
  <Mesh name="ship" file="fighter.glb"/>
  <PhysicsModel name="ship"><Hull mesh="ship"/></PhysicsModel>
  <PhysicsEntity name="mine" mesh="ship" physicsModel="ship" velocity="2 0 0"/>
</level>`;

function shell(cwd, command, ...args) {
  return execFileSync(command, args, {
    cwd,
    env: userEnvironment,
    encoding: 'utf8',
    stdio: 'pipe',
  });
}

function packed() {
  const [{ filename }] = JSON.parse(
    shell('.', 'npm', 'pack', '--json', '--pack-destination', scratch.folder),
  );
  return join(scratch.folder, filename);
}

function committed() {
  const repository = join(scratch.folder, 'repository');
  const files = shell(
    '.',
    'git',
    'ls-files',
    '-z',
    '--cached',
    '--others',
    '--exclude-standard',
  ).split('\0');
  for (const file of files.filter(existsSync)) cpSync(file, join(repository, file));
  shell(repository, 'git', 'init');
  shell(repository, 'git', 'add', '.');
  shell(
    repository,
    'git',
    '-c',
    'user.name=test',
    '-c',
    'user.email=test@example.com',
    'commit',
    '-m',
    'All',
  );
  return `git+${pathToFileURL(repository)}`;
}

function installedIn(name) {
  const cwd = join(scratch.folder, name);
  return { cwd, bin: join(cwd, 'node_modules/driftwing/src/cli/bin.js'), env: { HOME: cwd } };
}

describe.each([
  ['package', packed],
  ['git', committed],
])('installed from a %s', (name, makeSource) => {
  const installed = installedIn(name);

  beforeAll(() => {
    scratch.write(`${name}/package.json`, '{}');
    scratch.write(`${name}/mine.xml`, LEVEL);
    shell(
      installed.cwd,
      'npm',
      'install',
      '--prefer-offline',
      '--no-audit',
      '--no-fund',
      makeSource(),
    );
  });

  test("check and run work on the user's level", () => {
    expect(shell(installed.cwd, 'node_modules/.bin/driftwing', '--help')).toContain(
      'driftwing check',
    );
    expect(driftwing(['check', 'mine.xml'], installed)).toMatchObject({ status: 0, stderr: '' });
    const { stdout } = driftwing(['run', 'mine.xml', '--seconds', 3, '--json'], installed);
    expect(JSON.parse(stdout).entities.mine.position[0]).toBeCloseTo(6, 9);
  });

  browserTest("play opens the user's level", async ({ onTestFinished }) => {
    const server = await startServer(['mine.xml'], installed);
    onTestFinished(server.stop);
    const page = await open(`${server.url}?at=3&quality=low`);
    const { entities } = await page.evaluate(() => window.driftwing.report());
    expect(entities.mine.position[0]).toBeCloseTo(6, 9);
  });

  test('create makes a game under its own name, with a workflow and only the example tests', () => {
    expect(driftwing(['create', 'Star Hopper'], installed).status).toBe(0);
    const game = join(installed.cwd, 'Star Hopper');
    expect(JSON.parse(readFileSync(join(game, 'package.json'), 'utf8')).name).toBe('star-hopper');
    expect(readdirSync(join(game, 'tests'))).toEqual(['examples', 'support']);
    expect(readdirSync(game)).toEqual(expect.arrayContaining(['.gitignore', '.github', '.vscode']));
  });

  test('create leaves a folder that has files alone', () => {
    mkdirSync(join(installed.cwd, 'empty'));
    scratch.write(`${name}/used/.notes`, 'mine');
    expect(driftwing(['create', 'empty'], installed).status).toBe(0);
    expect(driftwing(['create', 'used'], installed).status).toBe(1);
    expect(readdirSync(join(installed.cwd, 'used'))).toEqual(['.notes']);
  });
});

describe('a created game', () => {
  const installed = installedIn('package');
  // Outside the folder it was made from, so that it cannot lean on that one's packages.
  const game = join(scratch.folder, 'my-game');
  beforeAll(() => driftwing(['create', game], installed));

  test('installs what it needs, passes its tests, type-checks and builds', () => {
    expect(shell(game, 'npm', 'test')).toMatch(/passed/);
    shell(game, 'npm', 'run', 'typecheck');
    shell(game, 'npm', 'run', 'build');
    expect(existsSync(join(game, 'dist/index.html'))).toBe(true);
  });

  browserTest('serves its first level', async ({ onTestFinished }) => {
    const server = await startServer([], { cwd: game, bin: join(game, 'src/cli/bin.js') });
    onTestFinished(server.stop);
    const page = await open(`${server.url}?at=0&quality=low`);
    expect((await page.evaluate(() => window.driftwing.report())).entityCount).toBeGreaterThan(
      2000,
    );
  });

  test('takes over from the installed command, so that its own controllers count', () => {
    const cruise = readFileSync('src/controllers/cruise.ts', 'utf8');
    scratch.write('my-game/src/controllers/coast.ts', cruise.replace('CruiseController', 'Coast'));
    const level = scratch.write('coast.xml', '<level><Coast name="c"/></level>');
    expect(driftwing(['check', level], installed).status).toBe(1);
    expect(driftwing(['check', level], { ...installed, cwd: game }).status).toBe(0);
  });
});
