/** Rewrites a snapshot's tags, fields and indexes for the code and the level as they are now. */
import { Collider } from '../../components/collider';
import type { AnyField, Fields, World } from '../../ecs';
import type { AttachmentRecord, AttachmentsSnapshot } from '../../ecs/attachments';
import { cellOf, createColumn, type Column } from '../../ecs/column';
import { Entities } from '../../ecs/entity';
import { registry } from '../../ecs/registry';
import { hasRows, type Part, type PartSnapshot, type Snapshot } from '../../ecs/snapshot';
import type { TableSnapshot } from '../../ecs/table';
import { defaultValue } from '../../ecs/values';
import type { Changes } from './changes';
import { describePart, INDEXES } from './schema';
import type { FieldSchema, LevelNames, Schema, TableSchema } from './schema';

/** Stands in an index column for a model or mesh that the level no longer has. */
export const GONE = -1;

export class Migration {
  /** Today's declaration of each saved tag that is still the same sort of thing. */
  readonly parts = new Map<string, Part>();

  /** `world` has the level's own declarations, and `names` its lists. */
  constructor(
    private readonly schema: Schema,
    world: World,
    private readonly names: LevelNames,
  ) {
    for (const [tag, { type }] of schema.parts) {
      const part = world.storage.findOwner(tag);
      if (part && describePart(part).type === type) this.parts.set(tag, part);
    }
  }

  apply(snapshot: Snapshot, changes: Changes): Snapshot {
    const parts = new Map<string, PartSnapshot>();
    for (const [tag, saved] of snapshot.parts) {
      const part = this.parts.get(tag);
      if (part) parts.set(tag, this.migratePart(part, saved, changes));
      else changes.note('Dropped, as the code no longer has them', tag);
    }
    const events = snapshot.events.events.filter(({ type }) => registry.events.has(type));
    const controllers = this.migrateControllers(snapshot.controllers);
    return { ...snapshot, parts, controllers, events: { ...snapshot.events, events } };
  }

  private migratePart(part: Part, saved: PartSnapshot, changes: Changes): PartSnapshot {
    const { tag } = part;
    const was = this.schema.parts.get(tag)!;
    const table = migrateTable(saved.table, was.table, part, changes);
    const columns = { ...table.columns, ...this.reindex(part, table.columns) };
    const rows = hasRows(part)
      ? migrateTable(saved.rows!, was.rows!, { tag, ...part.row }, changes)
      : undefined;
    return { members: saved.members, table: { ...table, columns }, rows };
  }

  /** The columns that point into the level's lists, pointing at the same names as before. */
  private reindex(part: Part, columns: TableSnapshot['columns']): Record<string, Column> {
    const changed: Record<string, Column> = {};
    for (const { key, list } of INDEXES.filter((index) => index.part === part)) {
      const moves = movesOf(this.schema[list], this.names[list]);
      changed[key] = (columns[key] as Int32Array).map((index) => moves[index] ?? GONE);
    }
    if (part !== Collider) return changed;

    const moves = movesOf(this.schema.layers, this.names.layers);
    if (moves.every((to, from) => to === from)) return changed;
    for (const key of ['layers', 'collidesWith']) {
      changed[key] = (columns[key] as Int32Array).map((mask) => moveBits(mask, moves));
    }
    return changed;
  }

  private migrateControllers({ records, enabled }: AttachmentsSnapshot): AttachmentsSnapshot {
    const isKept = (index: number): boolean => this.parts.has(records[index].tag);
    const kept = records.filter((_, index) => isKept(index));

    // An entity's controllers close ranks.
    const counts = new Map<number, number>();
    const places = new Map<AttachmentRecord, number>();
    for (const record of kept.toSorted((a, b) => a.index - b.index)) {
      places.set(record, counts.get(record.entity) ?? 0);
      counts.set(record.entity, places.get(record)! + 1);
    }
    return {
      records: kept.map((record) => ({
        ...record,
        index: places.get(record)!,
        lists: this.listsOf(record),
      })),
      enabled: enabled.filter((_, index) => isKept(index)),
    };
  }

  private listsOf({ tag, lists }: AttachmentRecord): AttachmentRecord['lists'] {
    const was = Object.entries(this.schema.parts.get(tag)!.lists);
    const now = Object.entries(describePart(this.parts.get(tag)!).lists);
    return Object.fromEntries(
      now.map(([key, list]) => {
        const [oldKey] = was.find(([, each]) => each === list && this.parts.has(list)) ?? [];
        return [key, oldKey === undefined ? [0, 0] : lists[oldKey]];
      }),
    );
  }
}

/** For each of the old names, its index among the new. */
function movesOf(before: readonly string[], after: readonly string[]): number[] {
  const indexes = new Map(after.map((name, index) => [name, index]));
  // A mesh and a model may share a name, and both be drawn.
  return before.map((name, index) => (after[index] === name ? index : (indexes.get(name) ?? GONE)));
}

const EVERY_LAYER = -1;

function moveBits(mask: number, moves: readonly number[]): number {
  if (mask === EVERY_LAYER) return mask;
  let moved = 0;
  for (let from = 0; from < moves.length; from++) {
    if (moves[from] !== GONE && (mask >> from) & 1) moved |= 1 << moves[from];
  }
  return moved;
}

function migrateTable(
  table: TableSnapshot,
  was: TableSchema,
  { tag, fields, state }: { tag: string; fields: Fields; state: Fields },
  changes: Changes,
): TableSnapshot {
  const now = { ...fields, ...state };
  const columns: Record<string, Column> = {};
  for (const [key, field] of Object.entries(now)) {
    const old = Object.hasOwn(was, key) ? was[key] : undefined;
    const converted = old && convert(table.columns[key], old, field);
    columns[key] = converted ?? defaultColumn(field, table.size);
    if (converted && old.optional && !field.optional)
      columns[key] = withoutGaps(converted, defaultColumn(field, table.size));
    if (!converted) changes.note('New in the code, so set to their defaults', `${tag}.${key}`);
  }
  for (const key of Object.keys(was).filter((each) => !Object.hasOwn(now, each))) {
    changes.note('Dropped, as the code no longer has them', `${tag}.${key}`);
  }
  return { ...table, columns };
}

/** Gives nothing if the old values mean nothing to the field. */
function convert(column: Column, old: FieldSchema, field: AnyField): Column | undefined {
  if (field.kind === 'choice' && old.kind === 'choice') {
    const fallback = field.options.indexOf(field.default!);
    const moves = movesOf(old.options!, field.options).map((to) => (to === GONE ? fallback : to));
    return (column as Uint8Array).map((index) => moves[index]);
  }
  if (field.kind === old.kind) return column;
  if (field.kind === 'number' && old.kind === 'integer')
    return new Float64Array(column as Int32Array);
  if (field.kind === 'integer' && old.kind === 'number')
    return Int32Array.from(column as Float64Array, Math.round);
  return undefined;
}

/** For a field that can no longer be unset. */
function withoutGaps(column: Column, defaults: Column): Column {
  const isUnset = (value: unknown): boolean => value === undefined || Number.isNaN(value);
  return (column as unknown[]).map((value, index) => (isUnset(value) ? defaults[index] : value));
}

/** A field with no default is zero or empty, until the level's value arrives. */
function defaultColumn(field: AnyField, size: number): Column {
  const column = createColumn(field, size);
  const isList = ['keys', 'words', 'numbers', 'references'].includes(field.kind);
  const empty = Array.isArray(column) && !field.optional ? (isList ? [] : '') : undefined;
  const value = defaultValue(field) ?? empty;
  if (value === undefined && !field.optional) return column;

  const cell = cellOf(field, new Entities());
  for (let row = 0; row < size; row++) cell.write(column, row, value);
  return column;
}
