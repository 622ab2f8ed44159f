/** Loads levels from disk, for the commands, the site and `driftwing/test`. */
import { readdir, readFile, stat } from 'node:fs/promises';
import { join, normalize, relative, resolve } from 'pathe';
import { formatDiagnostic, type Diagnostic } from '../level/diagnostic';
import type { Level, LevelSource, LoadOptions, LoadResult } from '../level/level';
import { loadLevel } from '../level/load';
import { declarations } from '../simulation/game-setup';
import { gameRoot } from './boot/folders.js';
import { findImageDamage } from './image-check';

const NOT_THERE = ['ENOENT', 'ENOTDIR', 'ENAMETOOLONG'];

/** Far above any model that a browser could use, and far below what would exhaust memory. */
const MAX_FILE_MEGABYTES = 512;

/** Reads levels from disk, taking relative paths from `folder`. */
export function sourceIn(folder: string): LevelSource {
  return {
    assetsFolder: relative(folder, join(gameRoot, 'assets')) || '.',
    read: (path) => readIfThere(resolve(folder, path)),
    findImageDamage,
  };
}

export const diskSource = sourceIn(process.cwd());

/** Loads a level and prints its problems. Gives nothing if any of them is an error. */
export async function openLevel(path: string): Promise<Level | undefined> {
  const result = await loadWithHints(normalize(path), { source: diskSource, declarations });
  printDiagnostics(result.diagnostics);
  return result.level;
}

export function printDiagnostics(diagnostics: readonly Diagnostic[]): void {
  for (const diagnostic of diagnostics) console.error(formatDiagnostic(diagnostic));
}

/** As `loadLevel`, but an unknown tag is also looked for in the game's code. */
export async function loadWithHints(path: string, options: LoadOptions): Promise<LoadResult> {
  const { level, diagnostics } = await loadLevel(path, options);
  let hints: Map<string, string> | undefined;
  const explained: Diagnostic[] = [];
  for (const diagnostic of diagnostics) {
    const [start, tag] = diagnostic.message.match(/^unknown element "(.+?)"/) ?? [];
    const hint = tag && (hints ??= await findTagsInCode()).get(tag.toLowerCase());
    explained.push(hint ? { ...diagnostic, message: `${start}; ${hint}` } : diagnostic);
  }
  return { level, diagnostics: explained };
}

/** For each tag that the game's code declares, why a level might not know it. */
async function findTagsInCode(): Promise<Map<string, string>> {
  const hints = new Map<string, string>();
  const names = await readdir(join(gameRoot, 'src'), { recursive: true }).catch(() => []);
  for (const file of names.map((name) => join('src', name))) {
    if (!/(?<!\.test|\.spec)\.[jt]s$/.test(file)) continue;
    const text = await readFile(join(gameRoot, file), 'utf8').catch(() => '');
    const why = /^src\/(controllers|components)\//.test(file)
      ? 'does not export it'
      : 'no feature in src/game.ts lists it';
    for (const { 1: tag, index } of text.matchAll(/^(?![ \t]*\/\/).*\btag: *['"]([^'"]+)/gm)) {
      const line = text.slice(0, index).split('\n').length;
      hints.set(tag.toLowerCase(), `${file}:${line} declares it, but ${why}`);
    }
  }
  return hints;
}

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
