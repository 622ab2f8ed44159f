import { createColumn, type NumberColumn } from './column';
import type { Component } from './component';
import type { RowTracker } from './dirty-rows';
import type { Entity } from './entity';
import type { ReadonlyColumns } from './fields';
import type { Table } from './table';
import type { World } from './world';

/**
 * One entity's numbers in one component, as they were when `watch` was called. They are copied on
 * write: only once the row is marked dirty, which comes before anything can be written to it.
 */
export class RowBackup<C extends Component = Component> implements RowTracker {
  /** True once the row has been handed out for writing. */
  isTouched = true;
  /** True if `columns` holds the row, which takes an entity that had the component. */
  isTaken = false;
  readonly table: Table;
  /** The copy, as columns with row 0 alone. */
  readonly columns: ReadonlyColumns<C['fields'] & C['state']>;

  private entity: Entity = 0;
  /** For each of the table's `numberSlots`, a column of one row. */
  private readonly copies: NumberColumn[];

  constructor(
    private readonly world: World,
    readonly component: C,
  ) {
    this.table = world.storage.table(component);
    this.table.trackers.push(this);
    this.copies = this.table.numberSlots.map(({ field }) => createColumn(field, 1) as NumberColumn);
    const entries = this.table.numberSlots.map(({ key }, index) => [key, this.copies[index]]);
    this.columns = Object.fromEntries(entries);
  }

  isOf<Other extends Component>(component: Other): this is RowBackup<Other> {
    return (this.component as Component) === component;
  }

  watch(entity: Entity): void {
    this.entity = entity;
    this.isTouched = this.isTaken = false;
  }

  mark(row: Entity): void {
    if (row === this.entity) this.markAll();
  }

  markAll(): void {
    if (this.isTouched) return;
    this.isTouched = true;
    this.isTaken = this.world.has(this.entity, this.component);
    if (this.isTaken) this.take();
  }

  /** Undoes all that was written to the row. */
  restore(): void {
    if (!this.isTaken) return;
    this.table.numberSlots.forEach(({ column, width }, index) => {
      column.set(this.copies[index], width * this.entity);
    });
    this.table.markDirty(this.entity);
  }

  private take(): void {
    const { entity, copies } = this;
    const slots = this.table.numberSlots;
    for (let index = 0; index < slots.length; index++) {
      const { column, width } = slots[index];
      const copy = copies[index];
      for (let part = 0; part < width; part++) copy[part] = column[width * entity + part];
    }
  }
}
