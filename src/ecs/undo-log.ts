import type { Component } from './component';
import type { Entity } from './entity';
import type { Table } from './table';
import type { World } from './world';

/** A number that is not finite, and where it was written. */
export interface BadWrite {
  readonly entity: Entity;
  readonly key: string;
  readonly value: number;
}

/** The numbers of any rows of one component, from before they were handed out for writing. */
export class UndoLog {
  /** How many entries it has. Each is an entity and a set of its fields. */
  length = 0;

  private readonly table: Table;
  private readonly entities: Entity[] = [];
  private readonly fieldSets: number[] = [];
  /** Each entry's numbers, which begin at its place in `starts`. */
  private readonly starts: number[] = [0];
  private readonly numbers: number[] = [];
  /** By entity: the fields that are in the log. */
  private logged = new Int32Array(0);

  constructor(
    private readonly world: World,
    private readonly component: Component,
  ) {
    this.table = world.storage.table(component);
  }

  add(entity: Entity, fields: number): void {
    if (entity >= this.logged.length) {
      const grown = new Int32Array(2 * entity + 1);
      grown.set(this.logged);
      this.logged = grown;
    }
    const fresh = fields & ~this.logged[entity];
    if (fresh === 0 || !this.world.has(entity, this.component)) return;

    let end = this.starts[this.length];
    for (const { column, width } of this.table.numberSlotsIn(fresh)) {
      for (let i = width * entity; i < width * (entity + 1); i++) this.numbers[end++] = column[i];
    }
    this.logged[entity] |= fresh;
    this.entities[this.length] = entity;
    this.fieldSets[this.length] = fresh;
    this.starts[++this.length] = end;
  }

  /** Empties the log, and undoes each entry that has stopped being finite. Gives the first such write. */
  undoBadWrites(): BadWrite | undefined {
    let first: BadWrite | undefined;
    const { length } = this;
    // Undoing marks the rows again, and those that are still logged are passed over.
    for (let entry = 0; entry < length; entry++) {
      if (this.table.isFinite(this.entities[entry], this.fieldSets[entry])) continue;
      const write = this.undo(entry);
      first ??= write;
    }
    while (this.length > 0) this.logged[this.entities[--this.length]] = 0;
    return first;
  }

  /** Leaves an entry that was not finite to begin with. */
  private undo(entry: number): BadWrite | undefined {
    const entity = this.entities[entry];
    const saved = this.numbers.slice(this.starts[entry], this.starts[entry + 1]);
    if (!saved.every(Number.isFinite)) return undefined;

    let write: BadWrite | undefined;
    for (const { column, width, key } of this.table.numberSlotsIn(this.fieldSets[entry])) {
      const row = column.subarray(width * entity, width * (entity + 1));
      const value = row.find((each) => !Number.isFinite(each));
      if (value !== undefined) write ??= { entity, key, value };
      row.set(saved.splice(0, width));
    }
    // A query may have seen what is now undone.
    this.table.markDirty(entity, this.fieldSets[entry]);
    return write;
  }
}
