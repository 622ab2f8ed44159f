/** Copies of the project, for tests that save levels or add controllers. */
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
import { projectRoot } from '../../src/cli/boot/project.js';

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

export function makeScratchFolder() {
  const folder = realpathSync(mkdtempSync(join(tmpdir(), 'driftwing-')));
  return {
    folder,
    write(path, content) {
      const file = join(folder, path);
      // Writing the same again would make a dev server reload the next test's page.
      if (existsSync(file) && readFileSync(file).equals(Buffer.from(content))) return file;
      mkdirSync(dirname(file), { recursive: true });
      writeFileSync(file, content);
      return file;
    },
    remove: () => rmSync(folder, { recursive: true, force: true, maxRetries: 5 }),
  };
}

export function copyProject() {
  const copy = makeScratchFolder();
  for (const part of PARTS.filter((name) => readdirSync(projectRoot).includes(name))) {
    cpSync(join(projectRoot, part), join(copy.folder, part), { recursive: true });
  }
  // Links to each package, not to the folder, so that the copy has caches of its own.
  mkdirSync(join(copy.folder, 'node_modules'));
  for (const name of readdirSync(join(projectRoot, 'node_modules')).filter(
    (each) => !each.startsWith('.'),
  )) {
    symlinkSync(
      join(projectRoot, 'node_modules', name),
      join(copy.folder, 'node_modules', name),
      'junction',
    );
  }
  return { ...copy, bin: join(copy.folder, 'src/cli/bin.js') };
}

export const OWN_BIN = join(projectRoot, 'src/cli/bin.js');

export function driftwing(args, { bin = OWN_BIN, cwd = projectRoot, env = {} } = {}) {
  const options = {
    cwd,
    env: { ...userEnvironment, ...env },
    encoding: 'utf8',
    maxBuffer: 1 << 28,
  };
  return spawnSync(process.execPath, [bin, ...args.map(String)], options);
}

/** Starts `driftwing play` on a free port. */
export function startServer(args = [], { bin = OWN_BIN, cwd = projectRoot, env = {} } = {}) {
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
      if (url) resolve({ url, stop });
    });
    exited.then(() => reject(new Error(`The server stopped:\n${output}`)));
  });
}
