// Where this copy of the engine lives.
import { existsSync, readFileSync } from 'node:fs';
import { homedir } from 'node:os';
import { dirname, join, resolve, sep } from 'node:path';
import { fileURLToPath } from 'node:url';

export const projectRoot = resolve(fileURLToPath(import.meta.url), '../../../..');

/** True for a copy that npm installed as a package: not one that someone edits. */
export const isInstalledCopy = projectRoot.split(sep).includes('node_modules');

/** An installed copy may be read-only. */
export const cacheFolder = isInstalledCopy
  ? join(homedir(), '.cache', 'driftwing')
  : join(projectRoot, 'node_modules', '.cache', 'driftwing');

/**
 * @param {string} folder
 * @returns {Record<string, any>}
 */
export function readPackage(folder) {
  return JSON.parse(readFileSync(join(folder, 'package.json'), 'utf8'));
}

/**
 * The command of the game that the current folder is in, if an installed copy should defer to it.
 * @returns {string | undefined}
 */
export function findGameCommand() {
  if (!isInstalledCopy) return undefined;

  for (let folder = process.cwd(); folder !== dirname(folder); folder = dirname(folder)) {
    if (!existsSync(join(folder, 'package.json'))) continue;
    const command = readPackage(folder).bin?.driftwing;
    return command && folder !== projectRoot ? join(folder, command) : undefined;
  }
  return undefined;
}
