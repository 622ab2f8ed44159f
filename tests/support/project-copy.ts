/** Copies of the repository and new games, for tests that save levels or add controllers. */
import { spawn, spawnSync } from 'node:child_process';
import {
  cpSync,
  existsSync,
  mkdirSync,
  mkdtempSync,
  readdirSync,
  realpathSync,
  readFileSync,
  rmSync,
  symlinkSync,
  writeFileSync,
} from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { engineRoot } from '../../src/cli/boot/folders.js';

const PARTS = [
  'src',
  'levels',
  'assets',
  'docs',
  'index.html',
  'package.json',
  'tsconfig.json',
  'vite.config.ts',
];

/** A user's shell has none of the test runner's variables. */
export const userEnvironment = Object.fromEntries(
  Object.entries(process.env).filter(
    ([name]) => !/^(VITEST|NODE_ENV$|TEST$|npm_(?!config))/.test(name),
  ),
);

export function makeScratchFolder(name = '') {
  const parent = realpathSync(mkdtempSync(join(tmpdir(), 'driftwing-')));
  const folder = join(parent, name);
  return {
    folder,
    read: (path) => readFileSync(join(folder, path), 'utf8'),
    write(path, content) {
      const file = join(folder, path);
      // Writing the same again would make a dev server reload the next test's page.
      if (existsSync(file) && readFileSync(file).equals(Buffer.from(content))) return file;
      mkdirSync(dirname(file), { recursive: true });
      writeFileSync(file, content);
      return file;
    },
    remove: () => rmSync(parent, { recursive: true, force: true, maxRetries: 5 }),
  };
}

export function copyProject() {
  const copy = makeScratchFolder();
  for (const part of PARTS.filter((name) => readdirSync(engineRoot).includes(name))) {
    cpSync(join(engineRoot, part), join(copy.folder, part), { recursive: true });
  }
  // Links to each package, not to the folder, so that the copy has caches of its own.
  mkdirSync(join(copy.folder, 'node_modules'));
  for (const name of readdirSync(join(engineRoot, 'node_modules')).filter(
    (each) => !each.startsWith('.'),
  )) {
    symlinkSync(
      join(engineRoot, 'node_modules', name),
      join(copy.folder, 'node_modules', name),
      'junction',
    );
  }
  return { ...copy, bin: join(copy.folder, 'src/cli/bin.js') };
}

export const OWN_BIN = join(engineRoot, 'src/cli/bin.js');

export function driftwing(args, { bin = OWN_BIN, cwd = engineRoot, env = {} } = {}) {
  const options = {
    cwd,
    env: { ...userEnvironment, ...env },
    encoding: 'utf8',
    maxBuffer: 1 << 28,
  };
  return spawnSync(process.execPath, [bin, ...args.map(String)], options);
}

/** Runs npm as a user would, but from its cache where it can. */
export function npm(cwd, ...args) {
  const env = { ...userEnvironment, npm_config_prefer_offline: 'true', NO_COLOR: '1' };
  return spawnSync('npm', args, {
    cwd,
    env,
    encoding: 'utf8',
    shell: process.platform === 'win32',
  });
}

/**
 * A game as `driftwing create` makes it, in a scratch folder, with the packed engine installed.
 * It is also the options for `driftwing` and `startServer`. `by` is the copy that creates it.
 */
export function createGame(name = 'my-game', { flags = [], by = {}, install = true } = {}) {
  const scratch = makeScratchFolder(name);
  const { folder } = scratch;
  const game = {
    ...scratch,
    cwd: folder,
    bin: join(folder, 'node_modules/driftwing/src/cli/bin.js'),
    npm: (...args) => npm(folder, ...args),
  };
  succeed(driftwing(['create', folder, ...flags], by));
  if (install) succeed(game.npm('install', '--no-audit', '--no-fund'));
  return game;
}

/** Gives a finished command's standard output, or throws with all that it printed. */
export function succeed({ status, stdout, stderr }) {
  if (status !== 0) throw new Error(`The command exited with ${status}:\n${stdout}${stderr}`);
  return stdout;
}

/** Starts `driftwing play` on a free port. */
export function startServer(args = [], { bin = OWN_BIN, cwd = engineRoot, env = {} } = {}) {
  const child = spawn(process.execPath, [bin, 'play', ...args, '--port', '0'], {
    cwd,
    env: { ...userEnvironment, ...env },
  });
  const exited = new Promise((resolve) => child.on('exit', resolve));
  const stop = () => (child.kill(), exited);

  return new Promise((resolve, reject) => {
    let output = '';
    child.stderr.on('data', (text) => (output += text));
    child.stdout.on('data', (text) => {
      output += text;
      const url = output.match(/Fly at (\S+)/)?.[1];
      if (url) resolve({ url, stop, output: () => output });
    });
    exited.then(() => reject(new Error(`The server stopped:\n${output}`)));
  });
}
