import { readFile, stat } from 'node:fs/promises';
import { join, relative, resolve } from 'pathe';
import type { LevelSource } from '../level/level';
import { projectRoot } from './boot/project.js';

const NOT_THERE = ['ENOENT', 'ENOTDIR', 'ENAMETOOLONG'];

/** Far above any model that a browser could use, and far below what would exhaust memory. */
const MAX_FILE_MEGABYTES = 512;

/** Reads levels from disk, taking relative paths from `folder`. */
export function sourceIn(folder: string): LevelSource {
  return {
    assetsFolder: relative(folder, join(projectRoot, 'assets')) || '.',
    read: (path) => readIfThere(resolve(folder, path)),
  };
}

export const diskSource = sourceIn(process.cwd());

async function readIfThere(path: string): Promise<Uint8Array | undefined> {
  const stats = await stat(path).catch((error: NodeJS.ErrnoException) => {
    if (!NOT_THERE.includes(error.code ?? '')) throw error;
  });
  if (!stats) return undefined;
  if (!stats.isFile()) throw new Error(stats.isDirectory() ? 'it is a folder' : 'it is not a file');
  if (stats.size > MAX_FILE_MEGABYTES * 1024 * 1024) {
    throw new Error(
      `it is over the limit of 16 MB for XML and ${MAX_FILE_MEGABYTES} MB for others`,
    );
  }
  return readFile(path);
}
