/** Fetches levels. Each comes with a list of its files, so the page never asks for a missing one. */
import type { Diagnostic } from '../level/diagnostic';
import type { LoadResult } from '../level/level';
import { loadLevel } from '../level/load';
import { declarations } from '../simulation/game-setup';
import { INDEX_ADDRESS, manifestAddress } from './level-addresses';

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
}

export interface LevelManifest {
  /** The address of each file, by its path. */
  readonly files: Readonly<Record<string, string>>;
  /** Why the level does not load. The dev server can say more than the page: it sees the code. */
  readonly problems?: readonly Diagnostic[];
}

/** Fetches the list of the game's levels. */
export async function listLevels(): Promise<LevelIndex> {
  return (await download(INDEX_ADDRESS)).json();
}

export async function openLevel(
  id: string,
  onProgress?: (fraction: number) => void,
): Promise<LoadResult> {
  const { levels } = await listLevels();
  const entry = levels.find((level) => level.id === id);
  if (!entry) {
    const known = levels.map((level) => level.id).join(', ');
    throw new Error(`There is no level "${id}". The levels are: ${known}.`);
  }

  const response = await download(manifestAddress(encodeURIComponent(id)));
  const manifest: LevelManifest = await response.json();
  if (manifest.problems) return { level: undefined, diagnostics: [...manifest.problems] };

  const files = await downloadFiles(manifest, onProgress);
  const source = { assetsFolder: 'assets', read: async (path: string) => files.get(path) };
  return loadLevel(entry.path, { source, declarations });
}

async function downloadFiles(
  manifest: LevelManifest,
  onProgress?: (fraction: number) => void,
): Promise<Map<string, Uint8Array>> {
  const addresses = Object.entries(manifest.files);
  const files = new Map<string, Uint8Array>();
  await Promise.all(
    addresses.map(async ([path, address]) => {
      files.set(path, new Uint8Array(await (await download(address)).arrayBuffer()));
      onProgress?.(files.size / addresses.length);
    }),
  );
  return files;
}

async function download(address: string): Promise<Response> {
  const response = await fetch(address, { cache: 'no-cache' });
  if (import.meta.hot && response.status === 500) throw new Error(await response.text());
  if (!response.ok) throw new Error(`${address} could not be fetched (${response.status}).`);
  return response;
}
