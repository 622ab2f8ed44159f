import type { Hasher } from '../math/hasher';
import { cellOf, createColumn, widthOf, type Cell, type Column, type NumberColumn } from './column';
import { copyData, hashData } from './data';
import type { DirtyRows } from './dirty-rows';
import { MISSING_ENTITY, type Entities } from './entity';
import type { AnyField, Columns, Fields, Row, Values } from './fields';
import { defaultValue } from './values';

interface Slot {
  key: string;
  field: AnyField;
  cell: Cell;
  width: number;
  fallback: unknown;
}

export type NumberVisitor = (column: NumberColumn, index: number, key: string) => void;

export interface TableSnapshot {
  readonly size: number;
  /** Each has `size` rows, by the name of its field. */
  readonly columns: Readonly<Record<string, Column>>;
  /** Starts of released runs of rows, by their length. */
  readonly freeRuns: ReadonlyMap<number, readonly number[]>;
}

const ROW = Symbol('row');
type RowHandle = { [ROW]: number };

/** Rows of declared fields, stored as one growing column per field. */
export class Table<F extends Fields = Fields> {
  /** This object stays, but growing replaces the arrays in it: do not keep those between ticks. */
  readonly columns: Columns<F>;
  /** These are told of each row that is written, or handed out for writing. */
  readonly trackers: DirtyRows[] = [];
  /** One more than the highest row in use so far. */
  size = 0;

  private capacity = 0;
  private readonly arrays: Record<string, Column>;
  private readonly slots: Slot[];
  /** A row's own properties, so that spreading or printing one shows its values. */
  private readonly accessors: PropertyDescriptorMap = {};
  /** Kept, since defining those properties is slow. */
  private readonly rows = new Map<number, Row<F>>();
  /** Starts of released runs of rows, by their length. */
  private freeRuns = new Map<number, number[]>();
  /** Cells whose entity was named before it was spawned. */
  private readonly unknownNames: { key: string; row: number; name: string }[] = [];

  /** `afterUpdate` takes work that must wait until the running code has let go of the columns. */
  constructor(
    readonly fields: F,
    private readonly entities: Entities,
    private readonly afterUpdate: (job: () => void) => void,
  ) {
    this.slots = Object.entries(fields).map(([key, field]) => ({
      key,
      field,
      cell: cellOf(field, entities),
      width: widthOf(field),
      fallback: defaultValue(field),
    }));
    this.arrays = Object.fromEntries(
      this.slots.map(({ key, field }) => [key, createColumn(field, 0)]),
    );
    this.columns = this.arrays as Columns<F>;
    for (const slot of this.slots) this.addAccessor(slot);
  }

  /** An object whose properties read and write one row. */
  row(index: number): Row<F> {
    let row = this.rows.get(index);
    if (!row) {
      const handle = Object.defineProperty({}, ROW, { value: index });
      row = Object.defineProperties(handle, this.accessors) as Row<F>;
      this.rows.set(index, row);
    }
    return row;
  }

  /** Such objects for rows that stand side by side. */
  run(first: number, count: number): Row<F>[] {
    return Array.from({ length: count }, (_, index) => this.row(first + index));
  }

  /** A copy of one row. Taking it marks nothing dirty. */
  read(row: number): Record<string, unknown> {
    const values: Record<string, unknown> = {};
    for (const { key, cell } of this.slots)
      values[key] = copyData(cell.read(this.arrays[key], row));
    return values;
  }

  markAllDirty(): void {
    for (const tracker of this.trackers) tracker.markAll();
  }

  markDirty(row: number): void {
    for (const tracker of this.trackers) tracker.mark(row);
  }

  /** Writes every field of a row, since a reused row still holds its old values. */
  fill(row: number, values: Partial<Values<F>>): void {
    if (row >= this.capacity) this.growWhileInUse(2 * row + 1);
    this.markDirty(row);
    this.size = Math.max(this.size, row + 1);
    for (const { key, field, cell, fallback } of this.slots) {
      const value = values[key] ?? fallback;
      const column = this.arrays[key];
      cell.write(column, row, value);
      if (field.kind === 'entity' && column[row] === MISSING_ENTITY && typeof value === 'string') {
        this.unknownNames.push({ key, row, name: value });
      }
    }
  }

  /** Lets entities that are spawned together name each other, in any order. */
  resolveNames(): void {
    if (this.unknownNames.length === 0) return;
    for (const { key, row, name } of this.unknownNames.splice(0)) {
      const column = this.arrays[key];
      if (column[row] === MISSING_ENTITY) column[row] = this.entities.referByName(name);
    }
  }

  /** Makes room for this many rows. Nobody may be holding a column. */
  reserve(rows: number): void {
    if (rows <= this.capacity) return;

    // Growing by a sixteenth wastes little memory on a million bodies, and still copies rarely.
    this.capacity = rows + (rows >> 4);
    for (const { key, field, width } of this.slots) {
      const old = this.arrays[key];
      if (Array.isArray(old)) continue;
      const column = createColumn(field, this.capacity) as NumberColumn;
      column.set(old.subarray(0, this.size * width));
      this.arrays[key] = column;
    }
  }

  /** Stores the rows side by side and returns the first one's index. */
  addRun(rows: readonly Partial<Values<F>>[]): number {
    const first = this.freeRuns.get(rows.length)?.pop() ?? this.size;
    rows.forEach((values, offset) => this.fill(first + offset, values));
    return first;
  }

  releaseRun(first: number, count: number): void {
    if (!this.freeRuns.has(count)) this.freeRuns.set(count, []);
    this.freeRuns.get(count)!.push(first);
  }

  /** Visits each number of one row that the simulation depends on and that must be present. */
  forEachNumber(row: number, visit: NumberVisitor): void {
    for (const { key, field, width } of this.slots) {
      const column = this.arrays[key];
      if (Array.isArray(column) || field.viewOnly || field.optional) continue;
      for (let i = row * width; i < (row + 1) * width; i++) visit(column, i, key);
    }
  }

  hash(hasher: Hasher): void {
    for (const { key, field, width } of this.slots) {
      if (!isHashed(field)) continue;
      const column = this.arrays[key];
      if (Array.isArray(column)) hasher.addText(JSON.stringify(column));
      else hasher.addNumbers(column, this.size * width);
    }
    hashData(hasher, this.freeRuns);
  }

  /** Text and lists of words are never changed in place, so a snapshot shares them. */
  snapshot(): TableSnapshot {
    const columns: Record<string, Column> = {};
    for (const { key, width } of this.slots) {
      columns[key] = this.arrays[key].slice(0, this.size * width);
    }
    return { size: this.size, columns, freeRuns: copyData(this.freeRuns) };
  }

  /** With no snapshot, it is emptied. */
  restore(snapshot?: TableSnapshot): void {
    const size = snapshot?.size ?? 0;
    this.reserve(size);
    for (const { key, width } of this.slots) {
      const column = this.arrays[key];
      const saved = snapshot?.columns[key] ?? [];
      if (Array.isArray(column)) {
        this.arrays[key] = saved.slice();
      } else {
        column.set(saved as NumberColumn);
        // Rows past the end come into the hash as they are, when a later one is filled.
        column.fill(0, size * width, this.size * width);
      }
    }
    this.size = size;
    this.freeRuns = copyData(snapshot?.freeRuns ?? new Map()) as Map<number, number[]>;
    this.unknownNames.length = 0;
    this.markAllDirty();
  }

  /** Code may still hold the old arrays, so what it writes to them is carried over afterwards. */
  private growWhileInUse(rows: number): void {
    for (const [key, old] of Object.entries(this.arrays)) {
      if (Array.isArray(old)) continue;
      const before = old.slice();
      this.afterUpdate(() => {
        for (let i = 0; i < old.length; i++) {
          if (!Object.is(old[i], before[i])) this.arrays[key][i] = old[i];
        }
      });
    }
    this.reserve(rows);
  }

  private addAccessor({ key, cell, width }: Slot): void {
    const { arrays } = this;
    const markDirty = (row: number): void => this.markDirty(row);
    this.accessors[key] = {
      enumerable: true,
      get(this: RowHandle): unknown {
        // A vector is a view of the column, so it may be written to.
        if (width > 1) markDirty(this[ROW]);
        return cell.read(arrays[key], this[ROW]);
      },
      set(this: RowHandle, value: unknown): void {
        markDirty(this[ROW]);
        cell.write(arrays[key], this[ROW], value);
      },
    };
  }
}

/** A file's path depends on where the game is, and only the view can open it. */
export function isHashed({ viewOnly, kind }: AnyField): boolean {
  return !viewOnly && kind !== 'file';
}
