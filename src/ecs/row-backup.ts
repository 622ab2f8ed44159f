import { createColumn, type NumberColumn } from './column';
import type { Component } from './component';
import type { RowTracker } from './dirty-rows';
import type { Entity } from './entity';
import type { ReadonlyColumns } from './fields';
import { ALL_FIELDS, type Table } from './table';
import { UndoLog } from './undo-log';
import type { World } from './world';

const NOBODY = -1;

/**
 * One entity's numbers in one component, as they were when `watch` was called. They are copied on
 * write: each field once it is marked dirty, which comes before anything can be written to it.
 */
export class RowBackup<C extends Component = Component> implements RowTracker {
  /** The set of fields that have been handed out for writing, and so copied. */
  touched = ALL_FIELDS;
  /** Whether the entity had the component. It is known once any field is touched. */
  wasPresent = false;
  readonly table: Table;
  /** The copy, as columns with row 0 alone. Only the fields that are touched are good. */
  readonly columns: ReadonlyColumns<C['fields'] & C['state']>;

  /** @internal What is handed out of other entities' rows meanwhile. */
  readonly others: UndoLog;

  private entity: Entity = NOBODY;
  /** The same columns, by the `index` of the table's `numberSlots`. */
  private readonly copies: NumberColumn[] = [];

  constructor(
    private readonly world: World,
    readonly component: C,
  ) {
    this.table = world.storage.table(component);
    this.others = new UndoLog(world, component);
    this.table.trackers.push({ tracker: this, fields: ALL_FIELDS });
    const { numberSlots } = this.table;
    for (const { field, index } of numberSlots)
      this.copies[index] = createColumn(field, 1) as NumberColumn;
    const entries = numberSlots.map(({ key, index }) => [key, this.copies[index]]);
    this.columns = Object.fromEntries(entries);
  }

  isOf<Other extends Component>(component: Other): this is RowBackup<Other> {
    return (this.component as Component) === component;
  }

  watch(entity: Entity): void {
    this.entity = entity;
    this.touched = 0;
  }

  unwatch(): void {
    this.entity = NOBODY;
  }

  /** False if something else had spoilt the fields that are touched. */
  get wasFinite(): boolean {
    const slots = this.wasPresent ? this.table.numberSlotsIn(this.touched) : [];
    return slots.every(({ index }) => this.copies[index].every(Number.isFinite));
  }

  mark(row: Entity, fields: number): void {
    if (row === this.entity) {
      if ((fields & ~this.touched) !== 0) this.take(fields & ~this.touched);
    } else if (this.entity !== NOBODY) {
      this.others.add(row, fields);
    }
  }

  markAll(): void {
    if (this.entity !== NOBODY) this.mark(this.entity, ALL_FIELDS);
  }

  /** Undoes all that was written to the row. */
  restore(): void {
    const { touched, table, entity } = this;
    if (touched === 0 || !this.wasPresent) return;
    for (const { column, width, index } of table.numberSlotsIn(touched))
      column.set(this.copies[index], width * entity);
    // A query may have seen what is now undone.
    table.markDirty(entity, touched);
  }

  private take(fields: number): void {
    const { entity, copies } = this;
    if (this.touched === 0) this.wasPresent = this.world.has(entity, this.component);
    this.touched |= fields;
    if (!this.wasPresent) return;

    const slots = this.table.numberSlotsIn(fields);
    for (let i = 0; i < slots.length; i++) {
      const { column, width, index } = slots[i];
      const copy = copies[index];
      for (let part = 0; part < width; part++) copy[part] = column[width * entity + part];
    }
  }
}
