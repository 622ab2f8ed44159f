import type { Hasher } from '../math/hasher';
import type { Component, List } from './component';
import type { Controller } from './controller';
import type { EntityRef } from './entity';
import type { Fields } from './fields';
import { Table } from './table';

/** A world's tables, each made on first use. */
export class Storage {
  private readonly tables = new Map<Component | Controller, Table>();
  private readonly listTables = new Map<List, Table>();

  constructor(private readonly referByName: (name: string) => EntityRef) {}

  table(owner: Component | Controller): Table {
    return this.tables.get(owner) ?? this.tables.set(owner, this.create(owner)).get(owner)!;
  }

  /** The rows that a list's columns point at. */
  listTable(list: List): Table {
    const { listTables } = this;
    return listTables.get(list) ?? listTables.set(list, this.create(list.row)).get(list)!;
  }

  /** Goes by tag and skips empty tables, so that it does not matter who looked at what. */
  hash(hasher: Hasher, hashMembers: (owner: Component | Controller) => void): void {
    for (const tables of [this.tables, this.listTables]) {
      for (const [owner, table] of [...tables].sort(([a], [b]) => compareTags(a, b))) {
        if (table.size === 0 || (owner.type === 'component' && owner.viewOnly)) continue;
        hasher.addText(owner.tag);
        hashMembers(owner);
        table.hash(hasher);
      }
    }
  }

  private create({ fields, state }: { fields: Fields; state: Fields }): Table {
    return new Table({ ...fields, ...state }, this.referByName);
  }
}

export function compareTags(a: { tag: string }, b: { tag: string }): number {
  return Number(a.tag > b.tag) - Number(a.tag < b.tag);
}
