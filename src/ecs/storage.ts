import type { Component, List } from './component';
import type { Controller } from './controller';
import type { Entities } from './entity';
import type { Fields } from './fields';
import { lookUp, registry } from './registry';
import { Table } from './table';

/** A tick can spawn this many entities before any column has to be replaced. */
export const SPARE_ROWS = 1000;

/** A world's tables, each made on first use. */
export class Storage {
  /** How many controllers and systems have returned. A row is held only until this goes up. */
  updateCount = 0;

  readonly tables = new Map<Component | Controller, Table>();
  readonly listTables = new Map<List, Table>();
  /** The components in use that are told of destruction or of controllers' writes. */
  readonly hooked: Component[] = [];

  private readonly byIndex: (Table | undefined)[] = [];
  /** A component's rows go by id. Those of controllers and lists are packed. */
  private readonly all: { table: Table; isById: boolean }[] = [];
  private readonly waitingJobs: (() => void)[] = [];

  constructor(private readonly entities: Entities) {}

  table(owner: Component | Controller): Table {
    return this.byIndex[owner.index] ?? this.addTable(owner);
  }

  /** The rows that a list's columns point at. */
  listTable(list: List): Table {
    const { listTables } = this;
    return listTables.get(list) ?? listTables.set(list, this.create(list.row, false)).get(list)!;
  }

  /** Call it when a controller or a system has returned, and so holds no columns. */
  afterUpdate(): void {
    this.updateCount++;
    if (this.waitingJobs.length === 0) return;
    for (const job of this.waitingJobs.splice(0)) job();
  }

  /** Tables grow here, so that the columns stay the same throughout the next tick. */
  afterTick(): void {
    this.afterUpdate();
    for (const { table, isById } of this.all) {
      table.resolveNames();
      this.makeRoom(table, isById);
    }
  }

  /** The component or controller with a tag. */
  ownerOf(tag: string): Component | Controller {
    return this.findOwner(tag) ?? lookUp(registry.parts, tag);
  }

  findOwner(tag: string): Component | Controller | undefined {
    for (const owner of this.tables.keys()) if (owner.tag === tag) return owner;
    return registry.parts.get(tag);
  }

  private addTable(owner: Component | Controller): Table {
    const isComponent = owner.type === 'component';
    const table = this.create(owner, isComponent);
    this.tables.set(owner, table);
    while (this.byIndex.length <= owner.index) this.byIndex.push(undefined);
    this.byIndex[owner.index] = table;
    if (isComponent && (owner.onAnyDestroyed || owner.onControlled)) this.hooked.push(owner);
    return table;
  }

  private create({ fields, state }: { fields: Fields; state: Fields }, isById: boolean): Table {
    const table = new Table({ ...fields, ...state }, this.entities, (job) =>
      this.waitingJobs.push(job),
    );
    this.all.push({ table, isById });
    this.makeRoom(table, isById);
    return table;
  }

  private makeRoom(table: Table, isById: boolean): void {
    table.reserve((isById ? this.entities.idLimit : table.size) + SPARE_ROWS);
  }
}

export function compareTags(a: { tag: string }, b: { tag: string }): number {
  return Number(a.tag > b.tag) - Number(a.tag < b.tag);
}
