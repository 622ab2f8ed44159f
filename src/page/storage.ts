/** What the browser keeps between visits. The game plays the same if it keeps nothing. */
import { game } from '../simulation/game-setup';

interface Stored {
  version: number;
  data: unknown;
}

/** Games on one site share its storage, and a host may move a game to another folder. */
function fullKey(key: string): string {
  return `${game.id}:${key}`;
}

/** Release 0.1.0 keyed its entries by the page's folder. */
function folderKey(key: string): string {
  return `${new URL('.', location.href).pathname}:${key}`;
}

/** Copies the folder's entries under the game's id. One that does not fit is read where it is. */
export function carryOverStorage(): void {
  const prefix = folderKey('');
  for (const oldKey of storedKeys().filter((key) => key.startsWith(prefix))) {
    const key = oldKey.slice(prefix.length);
    const stored = read(key);
    if (stored && !(fullKey(key) in localStorage)) writeStored(key, stored.version, stored.data);
  }
}

function storedKeys(): string[] {
  try {
    return Object.keys(localStorage);
  } catch {
    return [];
  }
}

function read(key: string): Stored | undefined {
  try {
    const text = localStorage.getItem(fullKey(key)) ?? localStorage.getItem(folderKey(key));
    return JSON.parse(text ?? 'null') ?? undefined;
  } catch {
    return undefined;
  }
}

/**
 * Gives `undefined` if storage is off, or the entry is missing, damaged or of another version.
 * `migrate` converts the data of an earlier version, which is then stored in its place.
 */
export function readStored(
  key: string,
  version: number,
  migrate?: (data: unknown, version: number) => unknown,
): unknown {
  const stored = read(key);
  if (stored?.version === version) return stored.data;

  const data =
    stored && stored.version < version ? migrate?.(stored.data, stored.version) : undefined;
  if (data !== undefined) writeStored(key, version, data);
  return data;
}

/** Leaves an entry from a newer version alone. Gives false if nothing was stored. */
export function writeStored(key: string, version: number, data: unknown): boolean {
  if ((read(key)?.version ?? 0) > version) return false;
  try {
    localStorage.setItem(fullKey(key), JSON.stringify({ version, data }));
    return true;
  } catch {
    return false;
  }
}
