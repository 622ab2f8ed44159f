// A game's type checker reads no JavaScript in node_modules, and `driftwing/test` leads here.

/** Lines and columns count from 1. */
export interface Position {
  readonly file: string;
  readonly line: number;
  readonly column: number;
}

/** The message, after `FILE:LINE:COLUMN: ` if the game's own code threw or made the failing call. */
export function describeError(error: unknown, message?: string): string;

/** The innermost `FILE:LINE:COLUMN` of a stack that is in the game's own code. */
export function placeInGame(
  stack: string,
  toSource?: (generated: Position) => Position | undefined,
): string | undefined;

/** Looks a position up in a source map that lies in `folder`. */
export function mapPosition(map: object, folder: string, at: Position): Position | undefined;

/** A failed build's errors, each as `FILE:LINE:COLUMN: message`. */
export function describeBuildFailure(failure: unknown): string;
