/** Fetches levels. Each comes with a list of its files, so the page never asks for a missing one. */
import { basename } from 'pathe';
import type { Diagnostic } from '../level/diagnostic';
import type { LoadResult } from '../level/level';
import { loadLevel } from '../level/load';
import { declarations } from '../simulation/game-setup';
import { Downloads, LoadFailure, withImportDeadline } from './download';
import { INDEX_ADDRESS, manifestAddress, QUICK_MANIFEST_FOLDER } from './level-addresses';

/** A level as it is listed, before it is loaded. */
export interface LevelEntry {
  /** What `?level=` takes. */
  readonly id: string;
  readonly path: string;
  readonly name: string;
  readonly description: string;
}

export interface LevelIndex {
  /** The id of the level to open when the address names none. */
  readonly start: string;
  readonly levels: readonly LevelEntry[];
  /** The ids of those that the menu offers, in its order. */
  readonly menu: readonly string[];
}

export interface LevelManifest {
  /** The address of each file, by its path; `null` for one that is known not to be there. */
  readonly files: Readonly<Record<string, string | null>>;
  /** Why the level does not load. The dev server can say more than the page: it sees the code. */
  readonly problems?: readonly Diagnostic[];
}

let lastIndex: LevelIndex | undefined;

/** Fetches the list of the game's levels. A built site does so once, so its menu works offline. */
export async function listLevels(): Promise<LevelIndex> {
  if (!lastIndex || import.meta.hot)
    lastIndex = await new Downloads().json<LevelIndex>(INDEX_ADDRESS);
  return lastIndex;
}

/** The level that a file names, though it may have been moved or renamed since. */
export function findEntry(
  { levels }: LevelIndex,
  wanted: { readonly path: string; readonly name?: string },
): LevelEntry {
  const entry =
    levels.find(({ path }) => path === wanted.path) ??
    levels.find(({ path }) => basename(path) === basename(wanted.path)) ??
    levels.find(({ name }) => name !== '' && name === wanted.name);
  if (!entry) throw new LoadFailure(`This game does not have the level ${wanted.path}.`);
  return entry;
}

type ReadLevel = () => Promise<LoadResult>;
type OnProgress = (fraction: number) => void;

/** Downloads a level. Gives a function that reads it, with the game's code as it is then. */
export async function fetchLevel(
  id: string,
  cancelled: AbortSignal,
  onProgress: OnProgress,
): Promise<ReadLevel> {
  const entry = (await listLevels()).levels.find((level) => level.id === id);
  if (!entry) throw new LoadFailure(`There is no level "${id}".`);

  const downloads = new Downloads(cancelled);
  const manifest = await downloads.json<LevelManifest>(manifestAddress(encodeURIComponent(id)));
  const { problems } = manifest;
  if (problems) return async () => ({ level: undefined, diagnostics: [...problems] });

  const files = await downloadFiles(manifest, downloads, onProgress);
  return () => readLevel(entry.path, (path) => files.get(path));
}

/** After a save. The dev server loads the level too only if it has an error or needs a new file. */
export async function refetchLevel(
  { id, path }: Pick<LevelEntry, 'id' | 'path'>,
  cancelled: AbortSignal,
  onProgress: OnProgress,
): Promise<ReadLevel> {
  const downloads = new Downloads(cancelled);
  const address = QUICK_MANIFEST_FOLDER + encodeURIComponent(id);
  const manifest = await downloads.json<LevelManifest>(address);
  const files = await downloadFiles(manifest, downloads, onProgress);

  return async () => {
    let isComplete = true;
    const result = await readLevel(path, (file) => {
      isComplete &&= Object.hasOwn(manifest.files, file);
      return files.get(file);
    });
    if (result.level && isComplete) return result;
    return (await fetchLevel(id, cancelled, onProgress))();
  };
}

function readLevel(
  path: string,
  find: (path: string) => Uint8Array | undefined,
): Promise<LoadResult> {
  const source = { assetsFolder: 'assets', read: async (file: string) => find(file) };
  return withImportDeadline(loadLevel(path, { source, declarations }));
}

async function downloadFiles(
  manifest: LevelManifest,
  downloads: Downloads,
  onProgress: OnProgress,
): Promise<Map<string, Uint8Array>> {
  const addresses = Object.entries(manifest.files).filter(([, address]) => address !== null);
  const files = new Map<string, Uint8Array>();
  await Promise.all(
    addresses.map(async ([path, address]) => {
      files.set(path, await downloads.bytes(address!));
      onProgress(files.size / addresses.length);
    }),
  );
  return files;
}
