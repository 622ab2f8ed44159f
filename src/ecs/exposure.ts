/**
 * Which rows of a table have been handed out for writing. A system need not look for changes in the
 * others. Whoever was given a row may keep it, so a row stays exposed for good.
 */
export class Exposure {
  isWhole = false;
  readonly rows = new Set<number>();
  /** These are told of each row that is written afresh, as for a new entity. */
  readonly onFill: ((row: number) => void)[] = [];
}
