/** Turns the game on disk into what a browser fetches. The dev server and the build share it. */
import { createHash } from 'node:crypto';
import { readdir } from 'node:fs/promises';
import { basename, extname, isAbsolute, join, relative, resolve } from 'pathe';
import { scanExits } from '../../level/exits';
import type { Level, LoadResult } from '../../level/level';
import { readTitle } from '../../level/title';
import { INDEX_ADDRESS, manifestAddress } from '../../page/level-addresses';
import type { LevelEntry, LevelIndex, LevelManifest } from '../../page/level-library';
import { Campaign } from '../../simulation/campaign';
import { declarations, game } from '../../simulation/game-setup';
import { gameRoot } from '../boot/folders.js';
import { loadWithHints, printDiagnostics, sourceIn } from '../disk-source';

const gameSource = sourceIn(gameRoot);

export interface PackedLevel extends LoadResult {
  readonly manifest: LevelManifest;
  /** The files in the manifest, by address. */
  readonly contents: ReadonlyMap<string, Uint8Array>;
  /** Every place that was looked in, whether or not a file was there. */
  readonly watched: readonly string[];
}

/** Relative to the game if the file is in it, so that the path holds on other machines. */
export function portablePath(path: string): string {
  const inGame = relative(gameRoot, resolve(path));
  return inGame.startsWith('../') || isAbsolute(inGame) ? resolve(path) : inGame;
}

/** Lists `levels/*.xml`, `opened` as the one to start with, and the levels that they lead to. */
export async function listLevels(opened?: string): Promise<LevelIndex> {
  const index = await listEntrances(opened);
  const levels = new Map(index.levels.map((level) => [level.path, level]));
  // A map grows while it is walked.
  for (const path of levels.keys()) {
    for (const exit of await scanExits(path, { source: gameSource, declarations })) {
      if (levels.has(exit)) continue;
      // The digest keeps apart those of one name in different folders.
      const id = `${idOf(exit)}~${createHash('sha256').update(exit).digest('hex').slice(0, 6)}`;
      levels.set(exit, { ...(await describeLevel(id, exit)), isSequel: true });
    }
  }
  return { ...index, levels: [...levels.values()] };
}

async function listEntrances(opened?: string): Promise<LevelIndex> {
  const names = (await readdir(join(gameRoot, 'levels')).catch(() => [])).filter((name) =>
    /^[^.].*\.xml$/i.test(name),
  );
  const paths = names.sort().map((name) => `levels/${name}`);
  const levels = await Promise.all(paths.map((path) => describeLevel(idOf(path), path)));
  if (!opened) {
    if (levels.length === 0) throw new Error('the game has no level: levels/ holds no .xml file');
    if (levels.some(({ id }) => id === game.start)) return { start: game.start, levels };
    const known = levels.map(({ id }) => id).join(', ');
    throw new Error(
      `src/game.ts: start is "${game.start}", but there is no such level. In levels/ are: ${known}`,
    );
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
    watched.push(resolve(gameRoot, path));
    const bytes = await gameSource.read(path);
    if (bytes) {
      files[path] = addressOf(path, bytes);
      contents.set(files[path], bytes);
    }
    return bytes;
  }

  const result = await loadWithHints(levelPath, { source: { ...gameSource, read }, declarations });
  const manifest = result.level ? { files } : { files, problems: result.diagnostics };
  return { ...result, manifest, contents, watched };
}

/** Checks every level, and gives them and their files by address. */
export async function packAllLevels(): Promise<Map<string, string | Uint8Array>> {
  const index = await listLevels();
  const output = new Map<string, string | Uint8Array>([[INDEX_ADDRESS, JSON.stringify(index)]]);
  const broken: string[] = [];
  const loaded = new Map<string, Level | undefined>();
  for (const { id, path } of index.levels) {
    const { level, diagnostics, manifest, contents } = await packLevel(path);
    printDiagnostics(diagnostics);
    if (!level) broken.push(path);
    loaded.set(path, level);
    output.set(manifestAddress(id), JSON.stringify(manifest));
    for (const [address, bytes] of contents) output.set(address, bytes);
  }
  for (const path of loaded.keys()) {
    const { problems = [] } = (await Campaign.load(path, async (each) => loaded.get(each))) ?? {};
    const unseen = problems.filter(({ file }) => !broken.includes(file));
    printDiagnostics(unseen);
    broken.push(...new Set(unseen.map(({ file }) => file)));
  }
  if (broken.length > 0) throw new Error(`nothing was built: fix ${broken.join(', ')}`);
  return output;
}

async function describeLevel(id: string, path: string): Promise<LevelEntry> {
  // A level that cannot be read is still listed: opening it says what is wrong.
  const bytes = await gameSource.read(path).catch(() => undefined);
  const { name, description } = readTitle(bytes ?? new Uint8Array());
  return { id, path, name: name || idOf(path), description };
}

export function idOf(path: string): string {
  return basename(path, extname(path));
}

/** Named by content, so that no cache can serve an old version. */
function addressOf(path: string, bytes: Uint8Array): string {
  const hash = createHash('sha256').update(bytes).digest('hex').slice(0, 12);
  return `files/${hash}-${basename(path).replace(/[^\w.-]/g, '_')}`;
}
