// Installs what is missing, so that a fresh clone runs with one command.
// A game has a copy in vendor/, which `driftwing upgrade` replaces. So this imports only from Node.
import { spawnSync } from 'node:child_process';
import { createHash } from 'node:crypto';
import { existsSync, readFileSync, realpathSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';

/**
 * @param {{ folder: string, development?: boolean }} options `development` is for the tests.
 * @returns {void}
 */
export function installIfMissing({ folder, development = false }) {
  const { dependencies, devDependencies } = readJson(join(folder, 'package.json'));
  const needed = Object.keys({ ...dependencies, ...(development && devDependencies) });
  const isThere = needed.every((name) =>
    existsSync(join(folder, 'node_modules', name, 'package.json')),
  );
  if (!isThere || hasStaleEngine(folder, dependencies?.driftwing)) install(folder);
}

/**
 * Vite reads paths as addresses, in which `#` and `?` end the path. Its own errors never say so.
 * @type {(folder: string, marks?: string) => void}
 */
export function refuseMarksInPath(folder, marks = '#?') {
  const mark = [...marks].find((each) => folder.includes(each));
  if (!mark) return;
  throw new Error(
    `the path ${folder} has a "${mark}" in it, which Vite takes for part of a web address; ` +
      'rename that folder, or use another',
  );
}

/** @type {(folder: string) => void} */
export function install(folder) {
  console.error('Installing dependencies…');
  // On Windows npm is a script, which needs a shell. Its output stays out of our standard output.
  const { status } = spawnSync('npm install --include=dev --no-audit --no-fund', {
    cwd: folder,
    shell: true,
    stdio: ['ignore', process.stderr, process.stderr],
  });
  if (status !== 0) throw new Error(`"npm install" failed in ${folder}`);
}

/**
 * True after pulling someone else's upgrade: vendor/ has another engine than npm last installed.
 * @type {(folder: string, dependency?: string) => boolean}
 */
function hasStaleEngine(folder, dependency = '') {
  const tarball = join(folder, dependency.replace(/^file:/, ''));
  const record = join(folder, 'node_modules', '.package-lock.json');
  if (!tarball.endsWith('.tgz') || !existsSync(tarball) || !existsSync(record)) return false;

  const installed = readJson(record).packages['node_modules/driftwing']?.integrity;
  const digest = createHash('sha512').update(readFileSync(tarball)).digest('base64');
  return installed !== undefined && installed !== `sha512-${digest}`;
}

/** @type {(path: string) => Record<string, any>} */
export function readJson(path) {
  try {
    return JSON.parse(readFileSync(path, 'utf8').replace(/^\uFEFF/, ''));
  } catch (error) {
    throw new Error(`${path}: ${/** @type {Error} */ (error).message}`, { cause: error });
  }
}

// npm's scripts run this file by itself.
const [, script = ''] = process.argv;
if (existsSync(script) && realpathSync(script) === fileURLToPath(import.meta.url)) {
  try {
    refuseMarksInPath(process.cwd());
    installIfMissing({ folder: process.cwd(), development: true });
  } catch (error) {
    console.error(/** @type {Error} */ (error).message);
    process.exit(1);
  }
}
