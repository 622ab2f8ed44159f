/** Refuses a saved state that no world could have had, before any world is given it. */
import * as v from 'valibot';
import { Attached } from '../../components/attached';
import type { AnyField } from '../../ecs';
import { createColumn, widthOf, type Column } from '../../ecs/column';
import { CONTROLS } from '../../ecs/controls';
import { copyData } from '../../ecs/data';
import { ID_RANGE, MAX_ENTITIES } from '../../ecs/entity';
import type { FieldKind } from '../../ecs/fields';
import { INPUT_STEPS, MAX_SEATS } from '../../ecs/input';
import type { PartSnapshot, Snapshot } from '../../ecs/snapshot';
import type { TableSnapshot } from '../../ecs/table';
import type { SavedState } from './save';
import { INDEXES, type FieldSchema, type Schema, type TableSchema } from './schema';

/** A new field gets a column of this length, however little of it the file holds. */
const MAX_ROWS = 2 * MAX_ENTITIES;

const count = v.pipe(v.number(), v.safeInteger(), v.minValue(0));
const words = v.array(v.string());
const ids = v.instance(Uint32Array);

const fieldsSchema = v.record(
  v.string(),
  v.pipe(
    v.object({ kind: v.string(), options: v.optional(words) }),
    v.check(({ kind, options }) => (kind === 'choice') === (options !== undefined)),
  ),
);

const tableSchema = v.object({
  size: v.pipe(count, v.maxValue(MAX_ROWS)),
  columns: v.record(v.string(), v.unknown()),
  freeRuns: v.map(count, v.array(count)),
});

const recordSchema = v.object({
  tag: v.string(),
  name: v.optional(v.string()),
  entity: count,
  index: count,
  row: count,
  lists: v.record(v.string(), v.tuple([count, count])),
});

const eventSchema = v.looseObject({
  type: v.string(),
  time: v.number(),
  entity: v.optional(count),
  other: v.optional(count),
});

const controlsSchema = v.record(v.picklist(CONTROLS), v.pipe(count, v.maxValue(INPUT_STEPS)));

const snapshotSchema = v.object({
  tick: count,
  random: v.pipe(v.number(), v.safeInteger()),
  player: count,
  outcome: v.picklist(['running', 'win', 'lose']),
  entities: v.object({
    generations: ids,
    free: ids,
    origins: v.instance(Int32Array),
    names: v.map(count, v.string()),
    named: v.map(v.string(), count),
  }),
  spawned: v.array(count),
  leaving: v.array(count),
  parts: v.map(
    v.string(),
    v.object({ members: ids, table: tableSchema, rows: v.optional(tableSchema) }),
  ),
  controllers: v.object({ records: v.array(recordSchema), enabled: v.instance(Uint8Array) }),
  resources: v.map(v.string(), v.unknown()),
  events: v.object({ events: v.array(eventSchema), seenCounts: v.array(count) }),
  input: v.object({
    controls: controlsSchema,
    seats: v.optional(v.pipe(v.array(v.nullable(controlsSchema)), v.maxLength(MAX_SEATS))),
  }),
});

const stateSchema = v.object({
  snapshot: snapshotSchema,
  hash: v.string(),
  baseline: v.object({ snapshot: snapshotSchema, keys: v.map(count, v.string()) }),
  schema: v.object({
    models: words,
    meshes: words,
    layers: words,
    parts: v.map(
      v.string(),
      v.object({
        type: v.picklist(['component', 'controller', 'list']),
        table: fieldsSchema,
        rows: v.optional(fieldsSchema),
        lists: v.record(v.string(), v.string()),
      }),
    ),
    resources: v.map(v.string(), words),
    shapes: v.string(),
  }),
});

/** Its message is the path to what is wrong. */
export class InvalidState extends Error {}

function assertValid(isRight: unknown, path: string): asserts isRight {
  if (!isRight) throw new InvalidState(path);
}

export function checkState(data: unknown): SavedState {
  const [issue] = v.safeParse(stateSchema, data, { abortEarly: true }).issues ?? [];
  assertValid(!issue, issue?.path?.map(({ key }) => key).join('.') ?? 'state');

  const state = data as SavedState;
  checkSnapshot(state.snapshot, state.schema);
  const isAlive = checkSnapshot(state.baseline.snapshot, state.schema);
  assertValid([...state.baseline.keys.keys()].every(isAlive), 'baseline.keys');
  return state;
}

type IsAlive = (entity: number) => boolean;

function checkSnapshot(snapshot: Snapshot, schema: Schema): IsAlive {
  const isAlive = checkEntities(snapshot);
  for (const [tag, part] of snapshot.parts) checkPart(tag, part, schema, snapshot, isAlive);
  checkControllers(snapshot, schema);
  checkHierarchy(snapshot);
  for (const { part, key, list } of INDEXES) {
    const { members, table } = snapshot.parts.get(part.tag) ?? {};
    const column = table?.columns[key] as Int32Array | undefined;
    const isListed = (id: number): boolean => schema[list][column?.[id] ?? -1] !== undefined;
    assertValid(members?.every(isListed) ?? true, `${part.tag}.${key}`);
  }
  try {
    copyData([snapshot.resources, snapshot.events]);
  } catch {
    throw new InvalidState('resources');
  }
  return isAlive;
}

function checkEntities({ entities, spawned, leaving }: Snapshot): IsAlive {
  const { generations, free, origins, names, named } = entities;
  const limit = generations.length;
  assertValid(limit > 0 && limit <= MAX_ROWS && origins.length === limit, 'entities');
  assertValid(!generations.includes(0, 1), 'entities.generations');

  const living = new Uint8Array(limit).fill(1, 1);
  for (const id of free) assertValid(living[id]-- === 1, 'entities.free');
  const isAlive: IsAlive = (id) => living[id] === 1;
  assertValid([...names.keys()].every(isAlive), 'entities.names');
  assertValid(
    [...named].every(([name, id]) => names.get(id) === name),
    'entities.named',
  );
  assertValid([...spawned, ...leaving].every(isAlive), 'spawned');
  return isAlive;
}

function checkPart(
  tag: string,
  { members, table, rows }: PartSnapshot,
  schema: Schema,
  { entities }: Snapshot,
  isAlive: IsAlive,
): void {
  const part = schema.parts.get(tag);
  assertValid(part, tag);
  const isById = part.type !== 'controller';
  assertValid(!isById || table.size <= entities.generations.length, `${tag}.size`);
  const isMember = (id: number, index: number): boolean =>
    isAlive(id) && (index === 0 || members[index - 1] < id) && (!isById || id < table.size);
  assertValid(members.every(isMember), `${tag}.members`);
  checkTable(tag, table, part.table);

  assertValid((part.type === 'list') === !!rows && !rows === !part.rows, `${tag}.rows`);
  if (!rows) return;
  checkTable(tag, rows, part.rows!);
  const { first, count: counts } = table.columns;
  assertValid(first instanceof Int32Array && counts instanceof Int32Array, `${tag}.first`);
  assertValid(
    members.every((id) => isRunOf(rows, first[id], counts[id])),
    `${tag}.count`,
  );
}

function isRunOf(table: TableSnapshot | undefined, first: number, length: number): boolean {
  return first >= 0 && length >= 0 && first + length <= (table?.size ?? (length === 0 ? first : 0));
}

function checkTable(tag: string, table: TableSnapshot, fields: TableSchema): void {
  for (const [key, field] of Object.entries(fields)) {
    assertValid(isColumnOf(field, table.size, table.columns[key]), `${tag}.${key}`);
  }
  for (const [length, starts] of table.freeRuns) {
    assertValid(
      starts.every((first) => isRunOf(table, first, length)),
      `${tag}.freeRuns`,
    );
  }
}

/** What a column that is a plain array holds, if not text. */
const CELLS = new Map<FieldKind, v.GenericSchema>([
  ['words', words],
  ['keys', words],
  ['references', words],
  ['numbers', v.custom((cell) => cell instanceof Float64Array || v.is(v.array(v.number()), cell))],
  ['literal', v.union([v.number(), v.boolean(), v.string()])],
]);

function isColumnOf(field: FieldSchema, size: number, column: Column | undefined): boolean {
  const Type = createColumn(field as AnyField, 0).constructor;
  if (!(column instanceof Type)) return false;
  if (column.length !== size * widthOf(field as AnyField)) return false;

  if (field.options) return (column as Uint8Array).every((index) => index < field.options!.length);
  if (!Array.isArray(column)) return true;
  const cell = v.optional(CELLS.get(field.kind) ?? v.string());
  return column.every((value) => v.is(cell, value));
}

function checkControllers({ controllers, parts }: Snapshot, schema: Schema): void {
  const { records, enabled } = controllers;
  assertValid(enabled.length === records.length, 'controllers.enabled');

  const owners = new Map<string, Set<number>>();
  const taken = new Set<string>();
  const counts = new Map<number, number>();
  for (const { tag, entity, index, row, lists } of records) {
    const part = schema.parts.get(tag);
    assertValid(
      part?.type === 'controller' && row < (parts.get(tag)?.table.size ?? 0),
      `${tag}.row`,
    );
    for (const [key, list] of Object.entries(part.lists)) {
      assertValid(lists[key] && isRunOf(parts.get(list)?.rows, ...lists[key]), `${tag}.${key}`);
    }
    owners.set(tag, (owners.get(tag) ?? new Set()).add(entity));
    counts.set(entity, (counts.get(entity) ?? 0) + 1);
    taken.add(`${entity} ${index}`).add(`${tag} row ${row}`);
  }
  const isInRange = records.every(({ entity, index }) => index < counts.get(entity)!);
  assertValid(isInRange && taken.size === 2 * records.length, 'controllers.records');

  for (const [tag, { members }] of parts) {
    if (schema.parts.get(tag)!.type !== 'controller') continue;
    const known = owners.get(tag) ?? new Set();
    assertValid(
      members.length === known.size && members.every((id) => known.has(id)),
      `${tag}.members`,
    );
  }
}

/** No entity may be its own ancestor. */
function checkHierarchy({ parts, entities }: Snapshot): void {
  const attached = parts.get(Attached.tag);
  if (!attached) return;
  const { parent } = attached.table.columns;
  assertValid(parent instanceof Float64Array, 'Attached.parent');

  const parents = new Uint32Array(entities.generations.length);
  for (const id of attached.members) {
    const holder = parent[id] % ID_RANGE;
    const isDead =
      parent[id] >= ID_RANGE && parent[id] !== entities.generations[holder] * ID_RANGE + holder;
    parents[id] = isDead ? 0 : holder;
  }
  // Each walk upwards leaves its mark, and stops at any earlier one's.
  const marks = new Uint32Array(parents.length);
  for (const start of attached.members) {
    let id = start;
    for (; id && marks[id] === 0; id = parents[id]) marks[id] = start;
    assertValid(!id || marks[id] !== start, 'Attached.parent');
  }
}
