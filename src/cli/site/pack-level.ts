/** Turns levels on disk into what the page fetches. The dev server and the build share it. */
import { createHash } from 'node:crypto';
import { readdir } from 'node:fs/promises';
import { basename, extname, isAbsolute, join, relative, resolve } from 'pathe';
import type { LoadResult } from '../../level/level';
import { loadLevel } from '../../level/load';
import { readTitle } from '../../level/title';
import type { LevelEntry, LevelIndex, LevelManifest } from '../../page/level-library';
import { declarations } from '../../simulation/game-setup';
import { projectRoot } from '../boot/project.js';
import { sourceIn } from '../disk-source';

const DEFAULT_LEVEL = 'space';
const projectSource = sourceIn(projectRoot);

export interface PackedLevel extends LoadResult {
  readonly manifest: LevelManifest;
  /** The files in the manifest, by address. */
  readonly contents: ReadonlyMap<string, Uint8Array>;
  /** Every place that was looked in, whether or not a file was there. */
  readonly watched: readonly string[];
}

/** Relative to the project if the file is in it, so that the path holds on other machines. */
export function portablePath(path: string): string {
  const inProject = relative(projectRoot, resolve(path));
  return inProject.startsWith('../') || isAbsolute(inProject) ? resolve(path) : inProject;
}

/** Lists `levels/*.xml`, and `opened` as the one to start with. */
export async function listLevels(opened?: string): Promise<LevelIndex> {
  const names = (await readdir(join(projectRoot, 'levels'))).filter((name) =>
    /^[^.].*\.xml$/i.test(name),
  );
  const paths = names.sort().map((name) => `levels/${name}`);
  const levels = await Promise.all(paths.map((path) => describeLevel(idOf(path), path)));
  if (!opened) {
    return {
      start: (levels.find(({ id }) => id === DEFAULT_LEVEL) ?? levels[0])?.id ?? '',
      levels,
    };
  }

  const path = portablePath(opened);
  const listed = levels.find((level) => level.path === path);
  // The mark keeps it apart from a level of the same name in levels/.
  const entry = listed ?? (await describeLevel(`~${idOf(path)}`, path));
  return { start: entry.id, levels: listed ? levels : [entry, ...levels] };
}

/** Loads a level to learn which files it needs: those, and no others, reach the page. */
export async function packLevel(levelPath: string): Promise<PackedLevel> {
  const files: Record<string, string> = {};
  const contents = new Map<string, Uint8Array>();
  const watched: string[] = [];

  async function read(path: string): Promise<Uint8Array | undefined> {
    watched.push(resolve(projectRoot, path));
    const bytes = await projectSource.read(path);
    if (bytes) {
      files[path] = addressOf(path, bytes);
      contents.set(files[path], bytes);
    }
    return bytes;
  }

  const result = await loadLevel(levelPath, { source: { ...projectSource, read }, declarations });
  return { ...result, manifest: { files }, contents, watched };
}

async function describeLevel(id: string, path: string): Promise<LevelEntry> {
  // A level that cannot be read is still listed: opening it says what is wrong.
  const bytes = await projectSource.read(path).catch(() => undefined);
  const { name, description } = readTitle(bytes ?? new Uint8Array());
  return { id, path, name: name || idOf(path), description };
}

function idOf(path: string): string {
  return basename(path, extname(path));
}

/** Named by content, so that no cache can serve an old version. */
function addressOf(path: string, bytes: Uint8Array): string {
  const hash = createHash('sha256').update(bytes).digest('hex').slice(0, 12);
  return `files/${hash}-${basename(path).replace(/[^\w.-]/g, '_')}`;
}
