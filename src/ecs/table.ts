import type { Hasher } from '../math/hasher';
import { cellOf, growColumn, widthOf } from './column';
import type { Cell, Column, NumberColumn } from './column';
import { defaultValue } from './defaults';
import type { EntityRef } from './entity';
import { Exposure } from './exposure';
import type { AnyField, Columns, Fields, Row, Values } from './fields';

interface Slot {
  key: string;
  field: AnyField;
  cell: Cell;
  width: number;
  fallback: unknown;
}

export type NumberVisitor = (column: NumberColumn, index: number, key: string) => void;

const ROW = Symbol('row');
type RowHandle = { [ROW]: number };

/** Rows of declared fields, stored as one growing column per field. */
export class Table<F extends Fields = Fields> {
  /** This object stays, but growing replaces the arrays in it: do not keep those between ticks. */
  readonly columns: Columns<F>;
  readonly exposure = new Exposure();
  /** One more than the highest row in use so far. */
  size = 0;

  private capacity = 0;
  private readonly arrays: Record<string, Column>;
  private readonly slots: Slot[];
  private readonly rowPrototype: object = {};
  /** Starts of released runs of rows, by their length. */
  private readonly freeRuns = new Map<number, number[]>();

  constructor(
    fields: F,
    private readonly referTo: (name: string) => EntityRef,
  ) {
    this.slots = Object.entries(fields).map(([key, field]) => ({
      key,
      field,
      cell: cellOf(field),
      width: widthOf(field),
      fallback: defaultValue(field),
    }));
    this.arrays = Object.fromEntries(
      this.slots.map(({ key, field }) => [key, growColumn(field, [], 0)]),
    );
    this.columns = this.arrays as Columns<F>;
    for (const slot of this.slots) this.addAccessor(slot);
  }

  /** An object whose properties read and write one row. */
  row(index: number): Row<F> {
    const row = Object.create(this.rowPrototype);
    row[ROW] = index;
    return row;
  }

  /** Writes every field of a row, since a reused row still holds its old values. */
  fill(index: number, values: Partial<Values<F>>): void {
    this.reserve(index + 1);
    this.size = Math.max(this.size, index + 1);
    for (const { key, field, cell, fallback } of this.slots) {
      const value = values[key] ?? fallback;
      const isName = field.kind === 'entity' && typeof value === 'string';
      cell.write(this.arrays[key], index, isName ? this.referTo(value) : value);
    }
    for (const listener of this.exposure.onFill) listener(index);
  }

  /** Makes room for this many rows. */
  reserve(rows: number): void {
    if (rows <= this.capacity) return;

    // Growing by a sixteenth wastes little memory on a million bodies, and still copies rarely.
    this.capacity = rows + (rows >> 4) + 16;
    for (const { key, field } of this.slots) {
      this.arrays[key] = growColumn(field, this.arrays[key], this.capacity);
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
  forEachNumber(index: number, visit: NumberVisitor): void {
    for (const { key, field, width } of this.slots) {
      const column = this.arrays[key];
      if (Array.isArray(column) || field.viewOnly || field.optional) continue;
      for (let i = index * width; i < (index + 1) * width; i++) visit(column, i, key);
    }
  }

  hash(hasher: Hasher): void {
    for (const { key, field, width } of this.slots) {
      if (field.viewOnly) continue;
      const column = this.arrays[key];
      if (Array.isArray(column)) hasher.addText(JSON.stringify(column));
      else hasher.addNumbers(column, this.size * width);
    }
  }

  private addAccessor({ key, cell }: Slot): void {
    const { arrays } = this;
    Object.defineProperty(this.rowPrototype, key, {
      enumerable: true,
      get(this: RowHandle): unknown {
        return cell.read(arrays[key], this[ROW]);
      },
      set(this: RowHandle, value: unknown): void {
        cell.write(arrays[key], this[ROW], value);
      },
    });
  }
}
