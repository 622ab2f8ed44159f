/** Which levels a game has: those that `src/game.ts` names, and all that they lead to. */
import { createHash } from 'node:crypto';
import { readdir } from 'node:fs/promises';
import { basename, dirname, extname, isAbsolute, join, relative, resolve } from 'pathe';
import { scanExits } from '../../level/exits';
import { readTitle } from '../../level/title';
import type { LevelEntry, LevelIndex } from '../../page/level-library';
import { declarations, game } from '../../simulation/game-setup';
import { gameRoot } from '../boot/folders.js';
import { sourceIn } from '../disk-source';

export const gameSource = sourceIn(gameRoot);

/** Relative to the game if the file is in it, so that the path holds on other machines. */
export function portablePath(path: string): string {
  const inGame = relative(gameRoot, resolve(path));
  return inGame.startsWith('../') || isAbsolute(inGame) ? resolve(path) : inGame;
}

/** For the dev server, where `?level=` opens any in `levels/`. `opened` is the one to start with. */
export function listLevels(opened?: string): Promise<LevelIndex> {
  return indexLevels({ opened, withUnused: true });
}

/** For a built site: only those that a player can get to. */
export function listReachedLevels(): Promise<LevelIndex> {
  return indexLevels({ withUnused: false });
}

async function indexLevels(options: { opened?: string; withUnused: boolean }): Promise<LevelIndex> {
  const inFolder = await levelsInFolder();
  const find = (what: string, name: string): Promise<string> => findLevel(what, name, inFolder);
  const start = options.opened ? portablePath(options.opened) : await find('start is', game.start);
  const ofFeatures = await Promise.all(
    game.features.flatMap(({ name, levels = [] }) =>
      levels.map((level) => find(`the feature ${name} opens`, level)),
    ),
  );
  const offered = game.levels
    ? await Promise.all(game.levels.map((name) => find('levels has', name)))
    : [start, ...inFolder];

  const paths = new Set([
    start,
    ...offered,
    ...ofFeatures,
    ...(options.withUnused ? inFolder : []),
  ]);
  // A set grows while it is walked.
  for (const path of paths) {
    for (const exit of await scanExits(path, { source: gameSource, declarations })) paths.add(exit);
  }
  return {
    start: idOf(start),
    menu: [...new Set(offered)].map(idOf),
    levels: await Promise.all([...paths].map(describeLevel)),
  };
}

async function levelsInFolder(): Promise<string[]> {
  const names = await readdir(join(gameRoot, 'levels')).catch(() => []);
  return names
    .filter((name) => /^[^.].*\.xml$/i.test(name))
    .sort()
    .map((name) => `levels/${name}`);
}

/** The path of a level that `src/game.ts` names, such as `space` or `campaign/title`. */
async function findLevel(what: string, name: string, inFolder: readonly string[]): Promise<string> {
  const nested = join('levels', `${name}.xml`);
  const isNested = name.includes('/') && (await gameSource.read(nested));
  const path = isNested ? nested : inFolder.find((each) => idOf(each) === name);
  if (path) return path;

  if (inFolder.length === 0) throw new Error('the game has no level: levels/ holds no .xml file');
  const known = inFolder.map(idOf).join(', ');
  throw new Error(
    `src/game.ts: ${what} "${name}", but there is no such level. In levels/ are: ${known}`,
  );
}

async function describeLevel(path: string): Promise<LevelEntry> {
  // A level that cannot be read is still listed: opening it says what is wrong.
  const bytes = await gameSource.read(path).catch(() => undefined);
  const { name, description } = readTitle(bytes ?? new Uint8Array());
  return { id: idOf(path), path, name: name || basename(path, extname(path)), description };
}

/** What `?level=` takes. Outside `levels/` itself, a digest keeps apart those of one name. */
export function idOf(path: string): string {
  const name = basename(path, extname(path));
  if (dirname(path) === 'levels') return name;
  return `${name}~${createHash('sha256').update(path).digest('hex').slice(0, 6)}`;
}
