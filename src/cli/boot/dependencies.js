import { spawnSync } from 'node:child_process';
import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { isInstalledCopy, projectRoot, readPackage } from './project.js';

/**
 * Lets a fresh clone run with one command.
 * @param {{ folder?: string, development?: boolean }} [options] `development` is for the tests.
 * @returns {void}
 */
export function installIfMissing({ folder = projectRoot, development = false } = {}) {
  if (isInstalledCopy) return;

  const { dependencies, devDependencies } = readPackage(folder);
  const needed = Object.keys({ ...dependencies, ...(development && devDependencies) });
  if (needed.every((name) => existsSync(join(folder, 'node_modules', name, 'package.json'))))
    return;

  console.error('Installing dependencies…');
  // On Windows npm is a script, which needs a shell. Its output stays out of our standard output.
  const { status } = spawnSync('npm install --include=dev --no-audit --no-fund', {
    cwd: folder,
    shell: true,
    stdio: ['ignore', process.stderr, process.stderr],
  });
  if (status !== 0) throw new Error(`"npm install" failed in ${folder}`);
}
