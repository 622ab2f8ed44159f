/** Starts a game from the engine's sample game, under a new name. */
import { existsSync, readdirSync, statSync } from 'node:fs';
import { cp, mkdir, readFile, rm, writeFile } from 'node:fs/promises';
import { basename, dirname, join, relative, resolve } from 'pathe';
import { refuseMarksInPath } from '../boot/dependencies.js';
import { engineRoot, readPackage } from '../boot/folders.js';
import { readArguments, type Command } from '../command';
import { INSTALLER, packEngine, writeVendorFiles } from '../vendor';
import { refreshSchema } from './site';

/** What a game takes from the sample as it is, besides the models. */
const COPIED = [
  'index.html',
  'src/controllers/cruise.ts',
  'levels/space.xml',
  'levels/parts',
  'tests/examples',
  '.vscode/extensions.json',
];

const CAMPAIGN_FOLDERS = ['levels/campaign', 'assets/campaign'];

/** What `src/game.ts` has for the campaign alone: an import, and a feature under its comment. */
const CAMPAIGN_CODE = /^ +titleScreen,\r?\n|^ +\/\/ The sample campaign[^]*?\}\),(\r?\n)+/gm;

/** Online play needs packages that a new game does not install. */
const ONLINE_CODE = /^import \{ online \}.*\r?\n|^ +\/\/ Online play[^]*?^ +online\(\),(\r?\n)+/gm;

/** Files in `template/`, by their path in a game. There no tool takes them for the engine's own. */
const TEMPLATES = {
  'README.md': 'README.md',
  '.gitattributes': 'gitattributes',
  '.gitignore': 'gitignore',
  '.github/workflows/pages.yml': 'pages.yml',
  '.oxlintrc.json': 'oxlintrc.json',
  'tsconfig.json': 'typescript.json',
  'vite.config.ts': 'vite.ts',
};

const SCRIPTS = {
  start: 'driftwing play',
  test: 'vitest run',
  build: 'driftwing build',
  typecheck: 'tsc',
  lint: 'oxlint --deny-warnings',
};
const TOOLS = ['oxlint', 'typescript', 'vitest'];

export const create: Command = {
  usage: 'DIR [--samples]',
  summary: 'Starts a new game in a new or empty folder. --samples adds all the sample levels.',
  async run(args) {
    const { positionals, values } = readArguments(args, 'DIR', { samples: { type: 'boolean' } });
    const folder = resolve(positionals[0]);
    refuseMarksInPath(folder);
    refuseIfUsed(folder);
    try {
      await createGame(folder, values.samples ?? false);
    } catch (error) {
      // A half-made game would be refused the next time.
      for (const name of namesIn(folder)) await rm(join(folder, name), { recursive: true });
      throw error;
    }
    console.log(
      `Your game is in ${relative('.', folder) || 'this folder'}. Run "npm start" there to fly.`,
    );
    return 0;
  },
};

function refuseIfUsed(folder: string): void {
  if (statSync(folder, { throwIfNoEntry: false })?.isDirectory() === false)
    throw new Error(`${folder} is a file; choose a new or empty folder`);
  if (namesIn(folder).length > 0)
    throw new Error(`${folder} already has files in it; choose a new or empty folder`);
  if (/^(src|levels|assets|docs|tests)(\/|$)/.test(relative(engineRoot, folder)))
    throw new Error(`${folder} is among the engine's own files; choose a folder outside them`);
}

/** A new repository counts as empty. */
function namesIn(folder: string): string[] {
  return existsSync(folder) ? readdirSync(folder).filter((name) => name !== '.git') : [];
}

async function createGame(folder: string, hasSamples: boolean): Promise<void> {
  const title = basename(folder).normalize().trim();
  const id = idOf(title);
  const engine = await packEngine();

  async function save(path: string, text: string): Promise<void> {
    await mkdir(dirname(join(folder, path)), { recursive: true });
    await writeFile(join(folder, path), text);
  }

  const samples = hasSamples ? [...listEngineFiles('levels', '.xml'), ...CAMPAIGN_FOLDERS] : [];
  for (const path of [...COPIED, ...listEngineFiles('assets', '.glb'), ...samples]) {
    await cp(join(engineRoot, path), join(folder, path), { recursive: true });
  }
  for (const [path, template] of Object.entries(TEMPLATES)) {
    const text = await readEngineFile(`src/cli/template/${template}`);
    const heading = title.replace(/[\\`*_[\]<>&#]/g, '\\$&');
    await save(
      path,
      text.replace('{{title}}', () => heading),
    );
  }
  const sample = (await readEngineFile('src/game.ts')).replace(ONLINE_CODE, '');
  const source = hasSamples ? sample : sample.replace(CAMPAIGN_CODE, '');
  await save('src/game.ts', withValues(source, { id, title }));
  await save('package.json', toJson(describePackage(id, engine.dependency)));

  // A clone's lock file gives the game the versions that were tested. A package has none.
  if (existsSync(join(engineRoot, 'package-lock.json'))) {
    const lock = JSON.parse(await readEngineFile('package-lock.json'));
    const own = { name: id, version: '0.1.0' };
    // Before version 11, npm installs an optional peer that a lock file names.
    const peers = Object.keys(readPackage(engineRoot).peerDependencies ?? {});
    for (const path of Object.keys(lock.packages)) {
      if (peers.some((name) => `${path}/`.startsWith(`node_modules/${name}/`)))
        delete lock.packages[path];
    }
    await save(
      'package-lock.json',
      toJson({ ...lock, ...own, packages: { ...lock.packages, '': own } }),
    );
  }
  await writeVendorFiles(folder, engine);
  await refreshSchema(folder);
}

/** npm allows only lower-case letters, digits and a few marks, and no package may depend on itself. */
function idOf(title: string): string {
  const unaccented = title.normalize('NFD').replace(/\p{Mark}/gu, '');
  const id = unaccented
    .toLowerCase()
    .match(/[a-z0-9]+/g)
    ?.join('-');
  if (id) return id === 'driftwing' ? 'driftwing-game' : id;
  // Games on one site share its storage, so titles in other scripts still need ids of their own.
  return `game-${Buffer.from(title).toString('hex').slice(0, 24)}`;
}

/** Replaces the text of the game's own properties in `src/game.ts`. */
function withValues(source: string, values: Record<string, string>): string {
  return source.replace(/^( {2})(id|title): .*,(?=\r?$)/gm, (_, indent: string, key: string) => {
    const escaped = JSON.stringify(values[key]).slice(1, -1).replaceAll("'", "\\'");
    return `${indent}${key}: '${escaped}',`;
  });
}

function describePackage(name: string, driftwing: string): object {
  const { engines, devDependencies } = readPackage(engineRoot);
  const scripts = Object.entries(SCRIPTS).map(([key, run]) => [key, `node ${INSTALLER} && ${run}`]);
  return {
    name,
    version: '0.1.0',
    private: true,
    type: 'module',
    engines,
    scripts: Object.fromEntries(scripts),
    dependencies: { driftwing },
    devDependencies: Object.fromEntries(TOOLS.map((tool) => [tool, devDependencies![tool]])),
  };
}

function listEngineFiles(folder: string, ending: string): string[] {
  return readdirSync(join(engineRoot, folder))
    .filter((name) => name.endsWith(ending))
    .map((name) => `${folder}/${name}`);
}

function readEngineFile(path: string): Promise<string> {
  return readFile(join(engineRoot, path), 'utf8');
}

function toJson(value: object): string {
  return `${JSON.stringify(value, null, 2)}\n`;
}
