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

/** Storage version 1 was first keyed by the page's folder. Such an entry holds until it is replaced. */
function folderKey(key: string): string {
  return `${new URL('.', location.href).pathname}:${key}`;
}

function read(key: string): Stored | undefined {
  try {
    const text = localStorage.getItem(fullKey(key)) ?? localStorage.getItem(folderKey(key));
    return JSON.parse(text ?? 'null') ?? undefined;
  } catch {
    return undefined;
  }
}

/** Gives `undefined` if storage is off, or the entry is missing, damaged or of another version. */
export function readStored(key: string, version: number): unknown {
  const stored = read(key);
  return stored?.version === version ? stored.data : undefined;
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
