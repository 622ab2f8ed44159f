/** What the page and its server agree on. */

/** Where the page finds its levels, on the dev server and in a built site alike. */
export const INDEX_ADDRESS = 'levels.json';

/** Some hosts drop a file whose name starts with `_`, as a level's may. */
export function manifestAddress(id: string): string {
  return `levels/level-${id}.json`;
}

/**
 * With a level's id: the files that it used last time, as they are now. The dev server gives this
 * without loading the level, so it may lack a file and has no problems.
 */
export const QUICK_MANIFEST_FOLDER = 'last-files/';

/** What the dev server tells the page after a save. The first comes with the ids of the levels. */
export const LEVEL_CHANGED = 'driftwing:level-changed';
export const CODE_CHANGED = 'driftwing:code-changed';

/** Comes with `CODE_CHANGED`, if the page can take the new code without a reload. */
export interface CodeChange {
  /** Of the module that imports the game's code. */
  readonly address: string;
  /** Those that will run again, or are gone. */
  readonly files: readonly string[];
}

/** Where the page asks the dev server about an error. */
export const TRACE_ADDRESS = 'trace-error';

export interface TraceQuestion {
  readonly stack: string;
  /** A module could not be fetched or linked, so the stack says nothing. */
  readonly isImportFailure: boolean;
}

export interface TraceAnswer {
  /** `FILE:LINE:COLUMN` in the game's own code. */
  readonly place?: string;
  /** To show in place of the browser's message. */
  readonly buildErrors?: string;
}

/** Where the dev server has its relay for online play, and says which edition its code is. */
export const RELAY_ADDRESS = 'relay';
export const EDITION_ADDRESS = 'code-edition';
