/** A world's whole state: copying it, putting it back, and summing it up. */
import { addComponent, removeComponent } from 'bitecs';
import { Hasher } from '../math/hasher';
import type { AttachmentsSnapshot } from './attachments';
import { isList, type Component, type List } from './component';
import type { Controller } from './controller';
import type { EntitiesSnapshot, Entity, EntityRef } from './entity';
import type { EventLogSnapshot } from './events';
import type { InputRecord } from './input';
import type { ResourcesSnapshot } from './resources';
import { compareTags } from './storage';
import type { TableSnapshot } from './table';
import type { Outcome, World } from './world';

export type Part = Component | Controller;

/** One component or controller, on every entity. */
export interface PartSnapshot {
  /** The entities that have it, by id. */
  readonly members: Uint32Array;
  readonly table: TableSnapshot;
  /** For a list, the rows that `table` points at. */
  readonly rows?: TableSnapshot;
}

/** A world between two ticks, as plain data that knows code only by its names. It never changes. */
export interface Snapshot {
  readonly tick: number;
  readonly random: number;
  readonly player: EntityRef;
  readonly outcome: Outcome;
  readonly entities: EntitiesSnapshot;
  /** These two are empty, unless code such as a test has acted since the tick. */
  readonly spawned: readonly Entity[];
  readonly leaving: readonly Entity[];
  /** By tag. */
  readonly parts: ReadonlyMap<string, PartSnapshot>;
  readonly controllers: AttachmentsSnapshot;
  readonly resources: ResourcesSnapshot;
  readonly events: EventLogSnapshot;
  readonly input: InputRecord;
}

/** One that is borrowed shares the world's data, and so is good only until the world next changes. */
export function takeSnapshot(world: World, isBorrowed = false): Snapshot {
  return {
    tick: world.tick,
    random: world.random.state,
    player: world.player,
    outcome: world.outcome,
    entities: world.entities.snapshot(),
    spawned: [...world.spawned],
    leaving: [...world.leaving],
    parts: new Map(
      partsInUse(world).map((part) => [part.tag, snapshotOf(world, part, isBorrowed)]),
    ),
    controllers: world.controllers.snapshot(),
    resources: world.resources.snapshot(isBorrowed),
    events: world.eventLog.snapshot(),
    input: world.input.snapshot(),
  };
}

function snapshotOf(world: World, part: Part, isBorrowed: boolean): PartSnapshot {
  const { storage } = world;
  return {
    members: world.queries.of([part]).frozen,
    table: storage.table(part).snapshot(isBorrowed),
    rows: hasRows(part) ? storage.listTable(part).snapshot(isBorrowed) : undefined,
  };
}

/** Every row is marked dirty, which is how caches and the view learn of it. */
export function restoreSnapshot(world: World, snapshot: Snapshot): void {
  restoreAllButResources(world, snapshot);
  world.resources.restore(snapshot.resources);
}

export function restoreAllButResources(world: World, snapshot: Snapshot): void {
  const { storage, entities } = world;
  const saved = Array.from(snapshot.parts.keys(), (tag) => storage.ownerOf(tag));
  const parts = [...new Set([...partsInUse(world), ...saved])];

  // bitecs takes components only off and onto entities that live.
  const gains = parts.map((part) => {
    const present = world.queries.of([part]).frozen;
    const wanted = snapshot.parts.get(part.tag)?.members ?? new Uint32Array();
    for (const entity of difference(present, wanted))
      removeComponent(entities.registry, entity, part);
    return difference(wanted, present);
  });
  entities.restore(snapshot.entities);
  parts.forEach((part, index) => {
    for (const entity of gains[index]) addComponent(entities.registry, entity, part);
    const { table, rows } = snapshot.parts.get(part.tag) ?? {};
    storage.table(part).restore(table);
    if (hasRows(part)) storage.listTable(part).restore(rows);
  });

  world.tick = snapshot.tick;
  world.random.state = snapshot.random;
  world.player = snapshot.player;
  world.outcome = snapshot.outcome;
  world.controllers.restore(snapshot.controllers);
  world.eventLog.restore(snapshot.events);
  world.input.restore(snapshot.input);
  world.spawned = new Set(snapshot.spawned);
  world.leaving = new Set(snapshot.leaving);
  storage.afterTick();
}

/** Covers what a snapshot holds, but for names, view-only fields, and the last input and events. */
export function hashWorld(world: World): string {
  const hasher = new Hasher();
  hashSections(world, () => hasher);
  world.resources.hash(hasher);
  return hasher.digest();
}

/** The same state as a digest for each tag and resource, so that a difference can be named. */
export function digestParts(world: World): Map<string, string> {
  const hashers = new Map<string, Hasher>();
  hashSections(world, (name) => hashers.set(name, new Hasher()).get(name)!);
  for (const [name, digest] of world.resources.digests()) {
    if (!hashers.has(name)) hashers.set(name, new Hasher());
    hashers.get(name)!.addText(name + digest);
  }
  return new Map(Array.from(hashers, ([name, hasher]) => [name, hasher.digest()]));
}

function hashSections(world: World, hasherFor: (name: string) => Hasher): void {
  const { storage, entities, controllers } = world;
  let hasher = hasherFor('world');
  hasher.addNumbers([world.tick, world.random.state, world.player]);
  hasher.addText(world.outcome);

  const { generations, free } = entities.snapshot();
  hasher = hasherFor('entities');
  hasher.addNumbers(generations);
  hasher.addNumbers(free);

  for (const part of partsInUse(world)) {
    if (part.type === 'component' && part.viewOnly) continue;
    hasher = hasherFor(part.tag);
    hasher.addText(part.tag);
    hasher.addNumbers(world.query(part));
    storage.table(part).hash(hasher);
    if (hasRows(part)) storage.listTable(part).hash(hasher);
  }
  hasher = hasherFor('controllers');
  for (const { record, enabled } of controllers.all) {
    hasher.addNumbers([record.entity, record.row, Number(enabled)]);
  }
}

/** Goes by tag and skips empty tables, so that it does not matter who looked at what. */
export function partsInUse({ storage }: World): Part[] {
  return [...storage.tables.keys()]
    .filter((part) => storage.table(part).size > 0)
    .sort(compareTags);
}

export function hasRows(part: Part): part is List {
  return part.type === 'component' && isList(part);
}

/** Those of `these` that are not among `those`. Both are sorted. */
function difference(these: Uint32Array, those: Uint32Array): Entity[] {
  const missing: Entity[] = [];
  if (these === those) return missing;
  const [count, otherCount] = [these.length, those.length];
  // Most are the same, or differ only in the latest ids, and this loop is far the quicker.
  let index = 0;
  while (index < count && index < otherCount && these[index] === those[index]) index++;

  for (let at = index; index < count; index++) {
    while (at < otherCount && those[at] < these[index]) at++;
    if (at === otherCount || those[at] !== these[index]) missing.push(these[index]);
  }
  return missing;
}
