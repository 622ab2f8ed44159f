/** What the browser keeps between visits. The game plays the same if it keeps nothing. */

interface Stored {
  version: number;
  data: unknown;
}

/** Games in different folders of one site share its storage. */
function fullKey(key: string): string {
  return `${new URL('.', location.href).pathname}:${key}`;
}

function read(key: string): Stored | undefined {
  try {
    return JSON.parse(localStorage.getItem(fullKey(key)) ?? 'null') ?? undefined;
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
