/** Where the page finds its levels, on the dev server and in a built site alike. */
export const INDEX_ADDRESS = 'levels.json';

export function manifestAddress(id: string): string {
  return `levels/${id}.json`;
}

/** What the dev server tells the page after a save. */
export const LEVEL_CHANGED = 'driftwing:level-changed';
