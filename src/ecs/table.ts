import type { Hasher } from '../math/hasher';
import { cellOf, copyRows, createColumn, widthOf } from './column';
import type { Cell, Column, NumberColumn } from './column';
import { copyData, hashData } from './data';
import type { Tracked } from './dirty-rows';
import { MISSING_ENTITY, type Entities } from './entity';
import type { AnyField, Columns, Fields, Row, Values } from './fields';
import { defaultValue } from './values';

/** One field of a table, and its column. */
interface Slot<Stored extends Column = Column> {
  readonly key: string;
  readonly field: AnyField;
  readonly cell: Cell;
  readonly width: number;
  /** Its place among the table's fields. */
  readonly index: number;
  /** Stands for it in a set of fields. */
  readonly bit: number;
  readonly fallback: unknown;
  column: Stored;
}

export type NumberVisitor = (column: NumberColumn, index: number, key: string) => void;

export interface TableSnapshot {
  readonly size: number;
  /** Each has `size` rows, by the name of its field. */
  readonly columns: Readonly<Record<string, Column>>;
  /** Starts of released runs of rows, by their length. */
  readonly freeRuns: ReadonlyMap<number, readonly number[]>;
}

/** As a set of their bits. */
export const ALL_FIELDS = -1;

/** In a table of more fields than this, some share a bit. */
const FIELD_BITS = 30;

/** What stands for one of a declaration's fields in a set of them. */
export function bitOf(owner: { fields: Fields; state: Fields }, key: string): number {
  return 1 << (Object.keys({ ...owner.fields, ...owner.state }).indexOf(key) % FIELD_BITS);
}

const ROW = Symbol('row');
type RowHandle = { [ROW]: number };

/** Rows of declared fields, stored as one growing column per field. */
export class Table<F extends Fields = Fields> {
  /** This object stays, but growing replaces the arrays in it: do not keep those between ticks. */
  readonly columns: Columns<F>;
  readonly trackers: Tracked['trackers'] = [];
  /** The numbers that the simulation depends on and that must be present. */
  readonly numberSlots: readonly Slot<NumberColumn>[];
  /** One more than the highest row in use so far. */
  size = 0;
  /** The fields that have been marked dirty, in any row, since this was last set to 0. */
  dirtyFields = 0;

  private capacity = 0;
  private readonly slots: Slot[];
  private readonly numberSlotsBySet = new Map<number, Slot<NumberColumn>[]>();
  private lastSet = 0;
  private lastSlots: readonly Slot<NumberColumn>[] = [];
  /** A row's own properties, so that spreading or printing one shows its values. */
  private readonly accessors: PropertyDescriptorMap = {};
  /** Kept, since defining those properties is slow. */
  private readonly rows: Row<F>[] = [];
  /** Starts of released runs of rows, by their length. */
  private freeRuns = new Map<number, number[]>();
  /** Cells whose entity was named before it was spawned. */
  private readonly unknownNames: { slot: Slot; row: number; name: string }[] = [];

  /** `afterUpdate` takes work that must wait until the running code has let go of the columns. */
  constructor(
    readonly fields: F,
    private readonly entities: Entities,
    private readonly afterUpdate: (job: () => void) => void,
  ) {
    this.slots = Object.entries(fields).map(([key, field], index) => ({
      key,
      field,
      cell: cellOf(field, entities),
      width: widthOf(field),
      index,
      bit: 1 << (index % FIELD_BITS),
      fallback: defaultValue(field),
      column: createColumn(field, 0),
    }));
    this.numberSlots = this.slots.filter(isRequiredNumber);
    this.columns = Object.fromEntries(
      this.slots.map(({ key, column }) => [key, column]),
    ) as Columns<F>;
    for (const slot of this.slots) this.addAccessor(slot);
  }

  /** An object whose properties read and write one row. */
  row(index: number): Row<F> {
    let row = this.rows[index];
    if (!row) {
      const handle = Object.defineProperty({}, ROW, { value: index });
      row = Object.defineProperties(handle, this.accessors) as Row<F>;
      this.rows[index] = row;
    }
    return row;
  }

  /** Such objects for rows that stand side by side. */
  run(first: number, count: number): Row<F>[] {
    const rows: Row<F>[] = [];
    for (let index = 0; index < count; index++) rows.push(this.row(first + index));
    return rows;
  }

  /** A copy of one row. Taking it marks nothing dirty. */
  read(row: number): Record<string, unknown> {
    const values: Record<string, unknown> = {};
    for (const { key, cell, column } of this.slots) values[key] = copyData(cell.read(column, row));
    return values;
  }

  markAllDirty(): void {
    this.dirtyFields = ALL_FIELDS;
    for (const { tracker } of this.trackers) tracker.markAll();
  }

  markDirty(row: number, fields = ALL_FIELDS): void {
    const { trackers } = this;
    this.dirtyFields |= fields;
    for (let index = 0; index < trackers.length; index++) {
      if ((trackers[index].fields & fields) !== 0) trackers[index].tracker.mark(row, fields);
    }
  }

  /** Writes every field of a row, since a reused row still holds its old values. */
  fill(row: number, values: Partial<Values<F>>): void {
    if (row >= this.capacity) this.growWhileInUse(2 * row + 1);
    this.markDirty(row);
    this.size = Math.max(this.size, row + 1);
    for (const slot of this.slots) {
      const { key, field, cell, fallback, column } = slot;
      const value = values[key] ?? fallback;
      cell.write(column, row, value);
      if (field.kind === 'entity' && column[row] === MISSING_ENTITY && typeof value === 'string') {
        this.unknownNames.push({ slot, row, name: value });
      }
    }
  }

  /** Lets entities that are spawned together name each other, in any order. */
  resolveNames(): void {
    if (this.unknownNames.length === 0) return;
    for (const { slot, row, name } of this.unknownNames.splice(0)) {
      const { column } = slot;
      if (column[row] === MISSING_ENTITY) column[row] = this.entities.referByName(name);
    }
  }

  /** Makes room for this many rows. Nobody may be holding a column. */
  reserve(rows: number): void {
    if (rows <= this.capacity) return;

    // Growing by a sixteenth wastes little memory on a million bodies, and still copies rarely.
    this.capacity = rows + (rows >> 4);
    for (const slot of this.slots) {
      const { field, width, column: old } = slot;
      if (Array.isArray(old)) continue;
      const column = createColumn(field, this.capacity) as NumberColumn;
      column.set(old.subarray(0, this.size * width));
      this.replaceColumn(slot, column);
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

  /** Visits each number of one row that is in `numberSlots`. */
  forEachNumber(row: number, visit: NumberVisitor): void {
    for (const { key, column, width } of this.numberSlots) {
      for (let i = row * width; i < (row + 1) * width; i++) visit(column, i, key);
    }
  }

  /** Those of `numberSlots` that are in a set of fields. Code writes the same few sets again and again. */
  numberSlotsIn(fields: number): readonly Slot<NumberColumn>[] {
    if (fields !== this.lastSet) {
      this.lastSet = fields;
      this.lastSlots = this.numberSlotsBySet.get(fields) ?? this.listNumberSlots(fields);
    }
    return this.lastSlots;
  }

  /** A quick test of a row's numbers in those. */
  isFinite(row: number, fields: number): boolean {
    const slots = this.numberSlotsIn(fields);
    for (let index = 0; index < slots.length; index++) {
      const { column, width } = slots[index];
      for (let i = row * width; i < (row + 1) * width; i++) {
        if (!Number.isFinite(column[i])) return false;
      }
    }
    return true;
  }

  hash(hasher: Hasher): void {
    for (const { field, width, column } of this.slots) {
      if (!isHashed(field)) continue;
      if (Array.isArray(column)) hasher.addText(JSON.stringify(column));
      else hasher.addNumbers(column, this.size * width);
    }
    hashData(hasher, this.freeRuns);
  }

  /** Text and lists of words are never changed in place, so a snapshot shares them. */
  snapshot(isBorrowed = false): TableSnapshot {
    const { slots, size } = this;
    const copies = isBorrowed ? slots.map((slot) => borrowRows(slot, size)) : copyRows(slots, size);
    const columns: Record<string, Column> = {};
    for (const { key, index } of slots) columns[key] = copies[index];
    const freeRuns = isBorrowed ? this.freeRuns : copyRuns(this.freeRuns);
    return { size, columns, freeRuns };
  }

  /** With no snapshot, it is emptied. */
  restore(snapshot?: TableSnapshot): void {
    const size = snapshot?.size ?? 0;
    this.reserve(size);
    for (const slot of this.slots) {
      const { key, width, column } = slot;
      const saved = snapshot?.columns[key] ?? [];
      if (Array.isArray(column)) {
        this.replaceColumn(slot, saved.slice());
      } else {
        column.set(saved as NumberColumn);
        // Rows past the end come into the hash as they are, when a later one is filled.
        column.fill(0, size * width, this.size * width);
      }
    }
    this.size = size;
    this.freeRuns = copyRuns(snapshot?.freeRuns ?? []);
    this.unknownNames.length = 0;
    this.markAllDirty();
  }

  /** Code may still hold the old arrays, so what it writes to them is carried over afterwards. */
  private growWhileInUse(rows: number): void {
    for (const slot of this.slots) {
      const old = slot.column;
      if (Array.isArray(old)) continue;
      const before = old.slice();
      this.afterUpdate(() => {
        for (let i = 0; i < old.length; i++) {
          if (!Object.is(old[i], before[i])) slot.column[i] = old[i];
        }
      });
    }
    this.reserve(rows);
  }

  private listNumberSlots(fields: number): Slot<NumberColumn>[] {
    const slots = this.numberSlots.filter(({ bit }) => (bit & fields) !== 0);
    this.numberSlotsBySet.set(fields, slots);
    return slots;
  }

  private replaceColumn(slot: Slot, column: Column): void {
    slot.column = (this.columns as Record<string, Column>)[slot.key] = column;
  }

  private addAccessor(slot: Slot): void {
    const { key, field, cell, width, bit } = slot;
    const markDirty = (row: number): void => this.markDirty(row, bit);
    function get(this: RowHandle): unknown {
      // A vector is a view of the column, so it may be written to.
      if (width > 1) markDirty(this[ROW]);
      return cell.read(slot.column, this[ROW]);
    }
    // Most fields are these, and V8 then sees only one kind of column here.
    function getNumber(this: RowHandle): unknown {
      return slot.column[this[ROW]];
    }
    this.accessors[key] = {
      enumerable: true,
      get: field.kind === 'number' && !field.optional ? getNumber : get,
      set(this: RowHandle, value: unknown): void {
        markDirty(this[ROW]);
        cell.write(slot.column, this[ROW], value);
      },
    };
  }
}

function copyRuns(runs: Iterable<[number, readonly number[]]>): Map<number, number[]> {
  const copy = new Map<number, number[]>();
  for (const [length, starts] of runs) copy.set(length, starts.slice());
  return copy;
}

function borrowRows({ column, width }: Slot, rows: number): Column {
  if (!Array.isArray(column)) return column.subarray(0, rows * width);
  return column.length <= rows ? column : column.slice(0, rows);
}

function isRequiredNumber(slot: Slot): slot is Slot<NumberColumn> {
  return !Array.isArray(slot.column) && !slot.field.viewOnly && !slot.field.optional;
}

/** A file's path depends on where the game is, and only the view can open it. */
export function isHashed({ viewOnly, kind }: AnyField): boolean {
  return !viewOnly && kind !== 'file';
}
