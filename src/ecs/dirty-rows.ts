import type { Entity } from './entity';

/** Is told of each row of a table before that is written, or handed out for writing. */
export interface RowTracker {
  /** `fields` has the `bit` of each field that may change. */
  mark(row: number, fields: number): void;
  markAll(): void;
}

/** Each of a table's trackers is told of the marks on a set of its fields. */
export interface Tracked {
  readonly trackers: { readonly tracker: RowTracker; readonly fields: number }[];
}

/**
 * The entities whose components may have changed since this was last cleared. A system that keeps
 * something derived from the columns need look at no others. See `world.trackDirtyRows`.
 */
export class DirtyRows {
  /** Whole columns were handed out for writing, so any row may have changed. */
  isAll = false;
  /** In the order they were marked. Some may be gone by now. */
  readonly rows: Entity[] = [];

  private isListed = new Uint8Array(0);
  private readonly tables: Tracked[] = [];

  /** @internal Takes the marks on a set of a table's fields. */
  track(table: Tracked, fields: number): this {
    table.trackers.push({ tracker: this, fields });
    this.tables.push(table);
    return this;
  }

  /** @internal */
  mark(row: Entity): void {
    if (row >= this.isListed.length) {
      const grown = new Uint8Array(2 * row + 1);
      grown.set(this.isListed);
      this.isListed = grown;
    }
    if (this.isListed[row] === 1) return;
    this.isListed[row] = 1;
    this.rows.push(row);
  }

  /** @internal */
  markAll(): void {
    this.isAll = true;
  }

  /**
   * Forgets the marks. A row is marked when it is handed out, not when it is written, so clear where
   * nobody can be holding one: at the start of a system, or between ticks.
   */
  clear(): void {
    // Setting the length would throw the array's memory away.
    while (this.rows.length > 0) this.isListed[this.rows.pop()!] = 0;
    this.isAll = false;
  }

  /** Ends the tracking. Call it if the world outlives your use for this: each write pays to mark it. */
  stop(): void {
    for (const { trackers } of this.tables.splice(0)) {
      const index = trackers.findIndex(({ tracker }) => tracker === this);
      trackers.splice(index, 1);
    }
  }
}
