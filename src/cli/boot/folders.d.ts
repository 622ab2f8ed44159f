// A game's type checker reads no JavaScript in node_modules, and `driftwing/test` leads here.

export const engineRoot: string;

/** The game that this engine serves. Outside any game, it is the sample that comes with the engine. */
export const gameRoot: string;

/** True for a folder that npm installed: not one that someone edits. */
export function isPackage(folder: string): boolean;

export function cacheOf(game: string): string;

/** Empty if there is no `package.json`. */
export function readPackage(folder: string): {
  version?: string;
  engines?: Record<string, string>;
  dependencies?: Record<string, string>;
  devDependencies?: Record<string, string>;
  peerDependencies?: Record<string, string>;
};

export function findGame(start: string): string | undefined;

export function engineOf(game: string): string;
