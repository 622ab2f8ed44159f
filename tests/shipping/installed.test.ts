/** The engine as people get it, from a package or a git address, and the games made from that. */
import { execFileSync } from 'node:child_process';
import { cpSync, existsSync, readdirSync, readFileSync, rmSync, statSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { afterAll, beforeAll, describe, expect, onTestFinished, test } from 'vitest';
import { browserTest, useBrowser } from '../support/browser';
import { SMALL } from '../support/player';
import {
  createGame,
  driftwing,
  makeScratchFolder,
  npm,
  startServer,
  succeed,
} from '../support/project-copy';

const scratch = makeScratchFolder();
const open = useBrowser();
afterAll(scratch.remove);

const LEVEL = `<level>
  <Mesh name="ship" file="fighter.glb"/>
  <PhysicsModel name="ship"><Hull mesh="ship"/></PhysicsModel>
  <PhysicsEntity name="mine" mesh="ship" physicsModel="ship" velocity="2 0 0"/>
</level>`;

const COASTING = `<level><PhysicsModel name="m"/><Coast name="c" speed="3"/>
  <PhysicsEntity name="player" physicsModel="m" controller="c"/></level>`;
const COAST = readFileSync('src/controllers/cruise.ts', 'utf8').replace(
  'CruiseController',
  'Coast',
);

function packed() {
  const listing = succeed(npm('.', 'pack', '--json', '--pack-destination', scratch.folder));
  return join(scratch.folder, JSON.parse(listing)[0].filename);
}

function committed() {
  const git = (cwd, ...args) => execFileSync('git', args, { cwd, encoding: 'utf8', stdio: 'pipe' });
  const repository = join(scratch.folder, 'repository');
  const files = git('.', 'ls-files', '-z', '--cached', '--others', '--exclude-standard');
  for (const file of files.split('\0').filter(existsSync)) cpSync(file, join(repository, file));
  git(repository, 'init');
  git(repository, 'add', '.');
  git(repository, '-c', 'user.name=test', '-c', 'user.email=t@example.com', 'commit', '-m', 'All');
  return `git+${pathToFileURL(repository)}`;
}

/** The command by itself, in no game. */
function installedFrom(source) {
  const cwd = join(scratch.folder, source);
  return { cwd, bin: join(cwd, 'node_modules/driftwing/src/cli/bin.js') };
}

/** Every file's bytes, by its path. */
function contentsOf(folder, skipped = /^node_modules/) {
  const paths = readdirSync(folder)
    .filter((name) => !skipped.test(name))
    .flatMap((name) =>
      statSync(join(folder, name)).isFile()
        ? name
        : readdirSync(join(folder, name), { recursive: true }).map((path) => join(name, path)),
    )
    .filter((path) => statSync(join(folder, path)).isFile());
  return Object.fromEntries(
    paths.map((path) => [path, readFileSync(join(folder, path), 'latin1')]),
  );
}

describe.each([
  ['package', packed],
  ['git', committed],
])('installed from a %s, outside any game', (source, makeSource) => {
  // Its cache goes in the home folder.
  const installed = { ...installedFrom(source), env: { HOME: join(scratch.folder, source) } };

  beforeAll(() => {
    scratch.write(`${source}/package.json`, '{}');
    scratch.write(`${source}/mine.xml`, LEVEL);
    succeed(npm(installed.cwd, 'install', '--no-audit', '--no-fund', makeSource()));
  });

  test("check and run work on the user's level, and build asks for a game", () => {
    expect(driftwing(['check', 'mine.xml'], installed)).toMatchObject({ status: 0, stderr: '' });
    const { stdout } = driftwing(['run', 'mine.xml', '--seconds', 3, '--json'], installed);
    expect(JSON.parse(stdout).entities.mine.position[0]).toBeCloseTo(6, 9);
    expect(driftwing(['build'], installed).stderr).toContain('not in a game');
  });

  browserTest("play opens the user's level", async () => {
    const server = await startServer(['mine.xml'], installed);
    onTestFinished(server.stop);
    const page = await open(`${server.url}?at=3&quality=low`, SMALL);
    const { entities } = await page.evaluate(() => window.driftwing.report());
    expect(entities.mine.position[0]).toBeCloseTo(6, 9);
  });
});

describe('a game made by the installed command', () => {
  const installed = { ...installedFrom('package'), env: { HOME: join(scratch.folder, 'package') } };
  let game;
  beforeAll(() => {
    game = createGame('Tom & Zoë (2)', { by: installed, install: false });
  });
  afterAll(() => game.remove());

  /** Changes one of the game's files for the length of a test. */
  function edit(path, change) {
    const before = existsSync(join(game.folder, path)) ? game.read(path) : undefined;
    const file = game.write(path, change(before));
    onTestFinished(() => (before === undefined ? rmSync(file) : void game.write(path, before)));
  }

  test('installs what it needs, passes its tests, type-checks and lints', () => {
    expect(succeed(game.npm('test'))).toMatch(/Tests +3 passed/);
    succeed(game.npm('run', 'typecheck'));
    succeed(game.npm('run', 'lint'));
  });

  test('has everything that its README and the manual link to', () => {
    const manual = 'node_modules/driftwing/docs';
    const pages = readdirSync(join(game.folder, manual)).filter((name) => name.endsWith('.md'));
    const paths = ['README.md', 'docs/level-reference.md', ...pages.map((n) => `${manual}/${n}`)];
    const broken = paths.flatMap((path) =>
      [...game.read(path).matchAll(/\]\((?!https?:)([^)#]+)/g)]
        .filter(([, target]) => !existsSync(join(game.folder, dirname(path), target)))
        .map(([, target]) => `${path}: ${target}`),
    );
    expect(broken).toEqual([]);
  });

  test('lints simulation code for repeatability, but not page code', () => {
    for (const path of ['controllers/dice.ts', 'dice/page.ts', 'dice/page/a.ts', 'ui/dice.ts'])
      edit(`src/${path}`, () => 'export const roll = Math.random() + Date.now();\n');
    const { status, stdout } = game.npm('run', 'lint', '--', '--format=unix');
    expect(status).toBe(1);
    expect(stdout.match(/^src\/[^:]+/gm)).toEqual(Array(2).fill('src/controllers/dice.ts'));
  });

  test('takes over from any other copy, in any subfolder, so that its own controllers count', () => {
    edit('src/controllers/deep/coast.ts', () => COAST);
    const level = scratch.write('coast.xml', COASTING);
    const cwd = join(game.folder, 'levels/parts');
    expect(driftwing(['check', level], installed).status).toBe(1);
    expect(driftwing(['check', level], { ...installed, cwd }).status).toBe(0);
    expect(driftwing(['check', level], { cwd }).status).toBe(0);
  });

  test("names the game's line in a test's report, though the engine threw", () => {
    edit('src/controllers/cruise.ts', (text) => text.replace('[maxForce, 0', '[NaN, 0'));
    edit('levels/cruising.xml', () => COASTING.replace('Coast', 'CruiseController'));
    const { stderr } = game.npm('test', '--', 'levels', '-t', 'cruising');
    expect(stderr).toMatch(/"src\/controllers\/cruise\.ts:12:\d+: CruiseController on/);
  });

  test('builds under its own name, and without the features whose lines are deleted', () => {
    const MARKS = ['AudioContext', 'WeaponController', 'tp-dfwv'];
    function marksInSite() {
      succeed(game.npm('run', 'build', '--', '--tools'));
      const site = Object.values(contentsOf(join(game.folder, 'dist'))).join();
      return MARKS.filter((mark) => site.includes(mark));
    }

    expect(marksInSite()).toEqual(MARKS);
    expect(Object.values(contentsOf(join(game.folder, 'dist'))).join()).not.toContain('matchmake');
    expect(game.read('dist/index.html')).toContain('<title>Tom &amp; Zoë (2)</title>');
    expect(game.read('dist/index.html')).toContain('<h1>Tom &amp; Zoë (2)</h1>');
    expect(game.read('dist/index.html')).not.toMatch(/driftwing/i);

    const fly = (where = game) =>
      driftwing(['run', 'levels/space.xml', '--seconds', 2, '--json'], where);
    const { entities, hash } = JSON.parse(succeed(fly()));
    expect(JSON.parse(succeed(fly({}))).hash).toBe(hash);
    edit('src/game.ts', (text) => text.replace(/^ {4}(sound|combat|inspector),\n/gm, ''));
    expect(marksInSite()).toEqual([]);
    expect(JSON.parse(succeed(fly())).entities).toEqual(entities);
    succeed(game.npm('run', 'typecheck'));
    succeed(game.npm('run', 'lint'));
  });

  browserTest('serves its own feature, new controllers and saved levels', async () => {
    edit('src/badge/badge.css', () => '.badge { position: fixed; left: 7px }');
    edit(
      'src/badge/page.ts',
      () => `import { element } from 'driftwing/page';
      import { Container } from 'pixi.js';
      import './badge.css';
      export default (game) => {
        game.root.append(element('p', 'badge', \`pixi: \${game.overlay instanceof Container}\`));
        return { hud: [() => ({ draw() { if (window.isBroken) throw new Error('smudged'); } })] };
      };`,
    );
    edit('src/game.ts', (text) =>
      text.replace('features: [', "$&{ name: 'badge', page: () => import('./badge/page') },"),
    );
    edit('levels/mine.xml', () => LEVEL);
    const server = await startServer([], game);
    onTestFinished(server.stop);

    // A worker loads its imports for itself, and those requests cannot be told from the page's.
    const init = () =>
      (window.Worker = class extends EventTarget {
        postMessage() {}
      });
    const page = await open('about:blank', {
      ...SMALL,
      init,
      ready: false,
      allowErrors: /smudged/,
    });
    const requests = [];
    page.on('request', (request) => requests.push(new URL(request.url())));
    await page.goto(`${server.url}?level=mine&quality=low`);
    await page.waitForFunction(() => window.driftwing);
    expect(await page.title()).toBe('Tom & Zoë (2)');
    expect((await page.getByText('pixi: true').boundingBox()).x).toBe(7);

    // A tool's libraries are ready before its key is pressed, and no engine file loads twice.
    await page.keyboard.press('F2');
    await page.locator('.inspector').waitFor();
    const code = requests.filter(({ pathname }) => /^\/$|driftwing\/src\/.*\.ts$/.test(pathname));
    expect(code.length).toBeGreaterThan(100);
    expect(new Set(code.map(({ pathname }) => pathname)).size).toBe(code.length);
    expect(code.filter(({ searchParams }) => searchParams.has('v'))).toEqual([]);

    edit('src/controllers/coast.ts', () => COAST);
    game.write('levels/mine.xml', COASTING);
    await page.waitForFunction(() => window.driftwing?.report().entities.player?.velocity[0] > 2);
    await expect
      .poll(() => game.read('levels/level.xsd').includes('"Coast"'), { timeout: 60_000 })
      .toBe(true);

    await page.evaluate(() => (window.isBroken = true));
    await page.getByText(/^src\/badge\/page\.ts:6:\d+: smudged/).waitFor();
  });

  test('has no Colyseus until it is played online, and then says what to install', async () => {
    const hasColyseus = () =>
      readdirSync(join(game.folder, 'node_modules')).join().includes('colyseus');
    expect(hasColyseus()).toBe(false);
    expect(driftwing(['serve'], game).stderr).toContain('npm install');

    edit('src/game.ts', (text) =>
      `import { online } from 'driftwing/online';\n${text}`.replace(
        'features: [',
        "$&online({ relay: 'wss://relay.example.com' }),",
      ),
    );
    const [, packages] = /"npm install (.*)"/.exec(driftwing(['build'], game).stderr);
    succeed(game.npm('install', '--no-audit', '--no-fund', ...packages.split(' ')));
    succeed(game.npm('run', 'typecheck'));
    succeed(game.npm('run', 'build'));

    const server = await startServer([], game);
    onTestFinished(server.stop);
    const relay = `${server.url.replace('http', 'ws')}relay`;
    const flags = ['--room', 'a', '--seconds', 0.5, '--json'];
    expect(
      JSON.parse(succeed(driftwing(['join', relay, 'levels/space.xml', ...flags], game))).tick,
    ).toBe(30);
    const site = Object.values(contentsOf(join(game.folder, 'dist'))).join();
    expect(site).toContain('wss://relay.example.com');
    expect(site).toContain(await (await fetch(`${server.url}code-edition`)).text());
  });

  describe('upgraded', () => {
    const engine = 'package/node_modules/driftwing';
    // With the user's own home folder, npm has its cache and settings.
    const upgrade = () => driftwing(['upgrade', game.folder], { ...installed, env: {} });
    const help = () => succeed(driftwing(['--help'], game));
    const editEngine = (path, from, to) =>
      scratch.write(`${engine}/${path}`, scratch.read(`${engine}/${path}`).replace(from, to));

    beforeAll(() => {
      const manifest = JSON.parse(game.read('package.json'));
      game.write('package.json', JSON.stringify(manifest, null, '\t').replaceAll('\n', '\r\n'));
    });

    test('gets other contents under the same version, as does a clone that pulls that', () => {
      const oldRecord = game.read('node_modules/.package-lock.json');
      const oldSource = game.read('node_modules/driftwing/src/cli/commands/site.ts');
      editEngine('src/cli/commands/site.ts', 'Serves the game', 'Serves the new game');
      expect(succeed(upgrade())).toContain('CHANGELOG.md');
      expect(help()).toContain('Serves the new game');

      game.write('node_modules/driftwing/src/cli/commands/site.ts', oldSource);
      game.write('node_modules/.package-lock.json', oldRecord);
      expect(succeed(game.npm('start', '--', '--help'))).toContain('Serves the new game');
    });

    test("changes one line of the author's, and leaves one engine in vendor/", () => {
      const own = () => contentsOf(game.folder, /^(node_modules|vendor|package-lock.json)$/);
      const before = own();
      editEngine('package.json', /"version": ".*"/, '"version": "9.0.0"');
      succeed(upgrade());

      const manifest = before['package.json'].replace(/driftwing-[\d.]+tgz/, 'driftwing-9.0.0.tgz');
      expect(own()).toEqual({ ...before, 'package.json': manifest });
      expect(readdirSync(join(game.folder, 'vendor'))).toEqual([
        'driftwing-9.0.0.tgz',
        'install-driftwing.js',
      ]);
    });

    test('is left as it was if the install fails', () => {
      const before = contentsOf(game.folder);
      editEngine('package.json', '"9.0.0"', '"9.1.0"');
      editEngine('package.json', '"scripts": {', '"scripts": { "postinstall": "exit 1",');
      editEngine('src/cli/commands/site.ts', 'the new game', 'a broken game');
      expect(upgrade()).toMatchObject({ status: 1, stderr: expect.stringContaining('old engine') });
      expect(contentsOf(game.folder)).toEqual(before);
      expect(help()).toContain('Serves the new game');
    });
  });
});
