/** What `create` and `upgrade` do before anything is installed. tests/shipping goes on from there. */
import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { runInNewContext } from 'node:vm';
import { expect, onTestFinished, test } from 'vitest';
import { createGame, driftwing, makeScratchFolder } from '../support/project-copy';

function scratchFolder(name) {
  const scratch = makeScratchFolder(name);
  onTestFinished(scratch.remove);
  return scratch;
}

test('a new repository becomes a small game, under its own name', () => {
  const title = "Zoë's $& Café";
  const { folder, write, read } = scratchFolder(title);
  write('.git/HEAD', 'ref: refs/heads/main');
  expect(driftwing(['create', '.'], { cwd: folder }).status).toBe(0);

  const entries = readdirSync(folder, { recursive: true, withFileTypes: true });
  expect(entries.filter((entry) => entry.isFile()).length).toBeLessThan(60);
  expect(readdirSync(join(folder, 'levels'))).toEqual(['level.xsd', 'parts', 'space.xml']);
  expect(read('.gitattributes')).toBe(readFileSync('.gitattributes', 'utf8'));
  expect(read('.git/HEAD')).toBe('ref: refs/heads/main');

  const { name, dependencies } = JSON.parse(read('package.json'));
  expect(name).toBe('zoe-s-cafe');
  expect(existsSync(join(folder, dependencies.driftwing.replace('file:', '')))).toBe(true);
  expect(read('src/game.ts')).toContain("id: 'zoe-s-cafe',");
  expect(read('src/game.ts')).not.toMatch(/titleScreen|campaign|online/i);
  expect(runInNewContext(read('src/game.ts').match(/title: (.*),/)[1])).toBe(title);
});

test('--samples adds the other levels', () => {
  const game = createGame('samples', { flags: ['--samples'], install: false });
  onTestFinished(game.remove);
  expect(readdirSync(join(game.folder, 'levels'))).toEqual(readdirSync('levels'));
  expect(game.read('src/game.ts')).toMatch(/title: 'samples',[^]*title: 'Cinder Run',/);
  expect(readdirSync(join(game.folder, 'assets/campaign'))).toEqual(readdirSync('assets/campaign'));
});

test('create leaves a folder that has files alone', () => {
  const { folder, write } = scratchFolder('used');
  write('.notes', 'mine');
  expect(driftwing(['create', folder])).toMatchObject({
    status: 1,
    stderr: expect.stringContaining('already has files'),
  });
  expect(readdirSync(folder)).toEqual(['.notes']);
});

test('upgrade refuses what is no game, and points a 0.1.0 game to the changelog', () => {
  const { folder, write } = scratchFolder('old');
  const refusal = (text) => ({ status: 1, stderr: expect.stringContaining(text) });
  expect(driftwing(['upgrade', folder])).toMatchObject(refusal('is not a game made by'));

  write('package.json', '{ "bin": { "driftwing": "src/cli/bin.js" } }');
  write('src/cli/boot/bundle.js', '');
  expect(driftwing(['upgrade', folder])).toMatchObject(refusal('CHANGELOG.md'));
  expect(readdirSync(folder)).toEqual(['package.json', 'src']);
});

test("a game's simulation code is linted by the same rules as the engine's", () => {
  const simulationRules = (path) =>
    JSON.parse(readFileSync(path, 'utf8')).overrides.find(({ rules }) =>
      Array.isArray(rules['no-restricted-globals']),
    ).rules;
  expect(simulationRules('oxlint.game.json')).toEqual(simulationRules('.oxlintrc.json'));
});
