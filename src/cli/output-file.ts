/** Files that a command writes when it ends. They are tried first, so that no long run is lost. */
import { accessSync, constants, existsSync, realpathSync, statSync } from 'node:fs';
import { dirname, resolve } from 'node:path';
import { UsageError } from './command';

/** `outputs` are paths by the name of their option. `inputs` must not be written over. */
export function checkOutputs(
  outputs: Record<string, string | undefined>,
  inputs: Iterable<string>,
): void {
  const taken = new Map([...inputs].map((path) => [realPathOf(path), 'a file of the level']));
  for (const [option, path] of Object.entries(outputs)) {
    if (path === undefined) continue;
    if (path === '') throw new UsageError(`--${option} needs the name of a file`);

    const owner = taken.get(realPathOf(path));
    if (owner) throw new UsageError(`--${option} would write over "${path}", ${owner}`);
    taken.set(realPathOf(path), `the file for --${option}`);

    const obstacle = obstacleToWriting(path);
    if (obstacle) throw new Error(`--${option}: cannot write "${path}": ${obstacle}`);
  }
}

/** The same for every spelling of a path, and through symbolic links. */
function realPathOf(path: string): string {
  return existsSync(path) ? realpathSync.native(path) : resolve(path);
}

function obstacleToWriting(path: string): string | undefined {
  if (isFolder(path) || /[/\\]$/.test(path)) return 'it is a folder';
  if (!isFolder(dirname(path))) return `there is no folder "${dirname(path)}"`;
  try {
    accessSync(existsSync(path) ? path : dirname(path), constants.W_OK);
    return undefined;
  } catch {
    return 'it is read-only';
  }
}

function isFolder(path: string): boolean {
  return existsSync(path) && statSync(path).isDirectory();
}
