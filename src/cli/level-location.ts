/** How a recording says where its level is without naming its author, and how a replay finds it. */
import { createHash } from 'node:crypto';
import { existsSync, readdirSync, realpathSync } from 'node:fs';
import { basename, dirname, isAbsolute, join, parse, resolve, sep } from 'node:path';
import type { LevelLocation } from '../simulation/level-identity';
import { gameRoot } from './boot/folders.js';
import { portablePath } from './site/level-index';

/** Outside the game any folder may bear the user's name, so only digests of those are kept. */
export function locationOf(levelPath: string): LevelLocation {
  const path = portablePath(levelPath);
  if (!isAbsolute(path)) return { path };
  const folder = realpathSync.native(dirname(path));
  const names = folder.slice(parse(folder).root.length).split(sep).filter(Boolean);
  return { path: basename(path), folders: names.map(digestOf) };
}

/**
 * The files that may be the level, the likeliest first: where it was; near the recording, as when
 * the two were sent together; in the current folder.
 */
export function filesAt({ path, folders }: LevelLocation, recordingPath: string): string[] {
  const beside = dirname(resolve(recordingPath));
  const tails = folders?.map((_, index) => folders.slice(index)) ?? [];
  const homes = [
    ...(folders ? follow(parse(beside).root, folders) : [dirname(resolve(gameRoot, path))]),
    beside,
    ...[beside, dirname(beside)].flatMap((start) => tails.flatMap((tail) => follow(start, tail))),
    ...(folders ? [dirname(beside)] : []),
    process.cwd(),
  ];
  const files = homes.map((home) => join(home, basename(path)));
  return [...new Set(files)].filter((file) => existsSync(file));
}

/** Long enough to pick a folder from its neighbours, and far too short to give its name back. */
const DIGEST_DIGITS = 3;

function digestOf(name: string): string {
  return createHash('sha256').update(name).digest('hex').slice(0, DIGEST_DIGITS);
}

function follow(start: string, digests: readonly string[]): string[] {
  let folders = [start];
  for (const digest of digests) {
    folders = folders.flatMap((folder) =>
      namesIn(folder)
        .filter((name) => digestOf(name) === digest)
        .map((name) => join(folder, name)),
    );
  }
  return folders;
}

function namesIn(folder: string): string[] {
  try {
    return readdirSync(folder);
  } catch {
    // It is a file, or someone else's.
    return [];
  }
}
