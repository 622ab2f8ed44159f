// Where the engine and the game are. In the engine's repository the two are one folder.
import { existsSync, realpathSync } from 'node:fs';
import { homedir } from 'node:os';
import { dirname, join, resolve, sep } from 'node:path';
import { fileURLToPath } from 'node:url';
import { readJson } from './dependencies.js';

export const engineRoot = resolve(fileURLToPath(import.meta.url), '../../../..');

export const gameRoot = findOwnGame() ?? engineRoot;

/** @type {(folder: string) => boolean} */
export function isPackage(folder) {
  return folder.split(sep).includes('node_modules');
}

/** @type {(game: string) => string} */
export function cacheOf(game) {
  // A package may be read-only.
  return isPackage(game)
    ? join(homedir(), '.cache', 'driftwing')
    : join(game, 'node_modules', '.cache', 'driftwing');
}

/** @type {(folder: string) => Record<string, any>} */
export function readPackage(folder) {
  const path = join(folder, 'package.json');
  return existsSync(path) ? readJson(path) : {};
}

/**
 * The game that a folder is in, at any depth.
 * @type {(start: string) => string | undefined}
 */
export function findGame(start) {
  for (let folder = start; folder !== dirname(folder); folder = dirname(folder)) {
    if (isGame(folder)) return folder;
  }
  return undefined;
}

/**
 * A clone of the engine, or a game made with 0.1.0, has the engine in its own `src/`.
 * @type {(game: string) => string}
 */
export function engineOf(game) {
  return existsSync(join(game, 'src/cli/boot/bundle.js'))
    ? game
    : join(game, 'node_modules', 'driftwing');
}

/** @type {(folder: string) => boolean} */
function isGame(folder) {
  if (isPackage(folder) || !existsSync(join(folder, 'package.json'))) return false;
  if (engineOf(folder) === folder || existsSync(join(folder, 'vendor/install-driftwing.js')))
    return true;
  return existsSync(join(folder, 'src/game.ts')) && !!readPackage(folder).dependencies?.driftwing;
}

/** @type {() => string | undefined} */
function findOwnGame() {
  return [findGame(process.cwd()), findGame(engineRoot)].find(
    (game) => game && existsSync(engineOf(game)) && realpathSync(engineOf(game)) === engineRoot,
  );
}
