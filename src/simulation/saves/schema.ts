/** What a snapshot's columns and indexes mean, so that another version of the game can read them. */
import { Collider } from '../../components/collider';
import { Renderable } from '../../components/renderable';
import type { AnyField, Fields, World } from '../../ecs';
import { digestData } from '../../ecs/data';
import { nodesOf } from '../../ecs/element';
import type { FieldKind } from '../../ecs/fields';
import { hasRows, partsInUse, type Part } from '../../ecs/snapshot';
import { DEFAULT_LAYER, PhysicsModel } from '../../level/elements';
import type { Level } from '../../level/level';

export interface FieldSchema {
  readonly kind: FieldKind;
  /** A choice's words. */
  readonly options?: readonly string[];
  readonly optional?: boolean;
}

export type TableSchema = Readonly<Record<string, FieldSchema>>;

export interface PartSchema {
  readonly type: 'component' | 'controller' | 'list';
  readonly table: TableSchema;
  /** A list's rows. */
  readonly rows?: TableSchema;
  /** The tag of each of a controller's lists. */
  readonly lists: Readonly<Record<string, string>>;
}

/** The names of what columns hold by index. */
export interface LevelNames {
  readonly models: readonly string[];
  readonly meshes: readonly string[];
  /** By bit. */
  readonly layers: readonly string[];
}

export interface Schema extends LevelNames {
  /** By tag. */
  readonly parts: ReadonlyMap<string, PartSchema>;
  /** The keys that each resource of plain data is made with. */
  readonly resources: ReadonlyMap<string, readonly string[]>;
  /** A digest of the models, which contacts depend on. */
  readonly shapes: string;
}

/** The columns that hold an index into a list of the level's. */
export const INDEXES = [
  { part: Collider, key: 'model', list: 'models' },
  { part: Renderable, key: 'mesh', list: 'meshes' },
] as const;

/** Covers the parts that any of the worlds uses. */
export function describeParts(...worlds: World[]): Map<string, PartSchema> {
  return new Map(worlds.flatMap(partsInUse).map((part) => [part.tag, describePart(part)]));
}

export function describePart(part: Part): PartSchema {
  const table = describeTable(part);
  if (hasRows(part)) return { type: 'list', table, rows: describeTable(part.row), lists: {} };
  const lists = Object.entries(part.type === 'controller' ? part.lists : {});
  return {
    type: part.type,
    table,
    lists: Object.fromEntries(lists.map(([key, { tag }]) => [key, tag])),
  };
}

function describeTable({ fields, state }: { fields: Fields; state: Fields }): TableSchema {
  const entries = Object.entries({ ...fields, ...state });
  return Object.fromEntries(entries.map(([key, field]) => [key, describeField(field)]));
}

function describeField(field: AnyField): FieldSchema {
  return field.kind === 'choice'
    ? { kind: field.kind, options: field.options }
    : { kind: field.kind, optional: field.optional };
}

/** What a resource starts as, if it is a plain object; else nothing. */
export function defaultsOf(world: World, name: string): Record<string, unknown> {
  const resource = world.resources.named(name);
  if (!resource || resource.save) return {};
  const value = resource.create(world);
  resource.dispose?.(value);
  return Object.getPrototypeOf(value) === Object.prototype ? { ...(value as object) } : {};
}

export function namesIn(level: Level): LevelNames {
  const models = nodesOf(level.elements, PhysicsModel).map(({ values }) => values);
  return {
    models: models.map(({ name }) => name),
    meshes: level.meshes.map(({ name }) => name),
    layers: [...new Set([DEFAULT_LAYER, ...models.flatMap(({ layers }) => layers)])],
  };
}

const shapeDigests = new WeakMap<Level, string>();

export function digestShapes(level: Level): string {
  if (!shapeDigests.has(level)) shapeDigests.set(level, digestData(level.models));
  return shapeDigests.get(level)!;
}
