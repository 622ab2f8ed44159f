import { $internal, addEntity, createEntityIndex, createWorld, entityExists } from 'bitecs';
import { getWorldComponents, hasComponent, removeEntity } from 'bitecs';
import type { InternalWorld, World as Registry } from 'bitecs';
import type { Place } from './element';

/** An entity's id, which is its row in the columns. Ids are reused, so keep an `EntityRef` between ticks. */
export type Entity = number & { readonly brand?: 'Entity' };

/** An entity's id and generation in one number. `world.resolve` gives the entity while it lives. */
export type EntityRef = number & { readonly brand: 'EntityRef' };

/** What the world and the body helpers take, so that `world.destroy(event.other)` works. */
export type EntityOrRef = Entity | EntityRef;

/** Refers to nothing, and never did. */
export const NO_ENTITY = 0 as EntityRef;

/** A level may not start with more, and no script spawns past it. */
export const MAX_ENTITIES = 2_000_000;

/** Generations start at 1, so every reference is at least this, and no id is. */
export const ID_RANGE = 0x100_0000;

/** Takes the id from a reference. On an id, it tells the compiler that no index made from that can overflow. */
export const ID_MASK = ID_RANGE - 1;

/** Stands for a name that no living entity has. It is dead, since ids start at 1. */
export const MISSING_ENTITY = (2 * ID_RANGE) as EntityRef;

/**
 * Beside its bit masks, bitecs keeps a `Set` of components for each entity, which is over half of
 * what an entity takes from the heap. Only relations and `getEntityComponents` read those. We use
 * neither, so it gets a map that keeps nothing.
 */
function createRegistry(index: ReturnType<typeof createEntityIndex>): Registry {
  const registry: Registry = createWorld(index);
  const shared = new Set();
  const forgetful: Map<Entity, Set<unknown>> = Object.assign(new Map(), {
    get: () => shared,
    set: () => forgetful,
  });
  (registry as InternalWorld)[$internal].entityComponents = forgetful;
  return registry;
}

/** Where bitecs notes which entities have one component or controller. */
interface Bit {
  /** By id. */
  readonly masks: readonly number[];
  readonly flag: number;
}

export interface EntitiesSnapshot {
  /** By id. */
  readonly generations: Uint32Array;
  /** The ids that are not in use, with the next to be given out first. */
  readonly free: Uint32Array;
  /** By id. */
  readonly origins: Int32Array;
  readonly names: ReadonlyMap<Entity, string>;
  readonly named: ReadonlyMap<string, Entity>;
}

/** Which entities live, and what they are called. */
export class Entities {
  /** `dense` lists the living ids, and then the free ones. */
  private readonly index = createEntityIndex();
  /** bitecs's record of the ids in use and the components on each. */
  readonly registry = createRegistry(this.index);
  /** In the order they were made. */
  readonly named = new Map<string, Entity>();

  /** @internal The origin of each copy of a prefab, by where that is written. */
  readonly prefabOrigins = new Map<Place | undefined, number>();

  /** By the `index` of each component and controller. */
  private readonly bits: (Bit | undefined)[] = [];
  private readonly names = new Map<Entity, string>();
  /** Goes up each time an id is freed, which kills the references to it. */
  private readonly generations: number[] = [0];
  private readonly originsById: number[] = [0];
  /** How things stand, if no entity has come or gone since a snapshot or a restore. */
  private latest: EntitiesSnapshot | undefined = undefined;

  /** How many live. */
  get count(): number {
    return this.index.aliveCount;
  }

  /** One more than the highest id so far. */
  get idLimit(): number {
    return this.generations.length;
  }

  /**
   * @internal By id, a number for the element of the level that each came from; 0 if code made it.
   * Saves and recordings find an entity by it once the level has been edited, and `isCopyOf` its prefab.
   */
  get origins(): readonly number[] {
    return this.originsById;
  }

  /** @internal */
  setOrigin(entity: Entity, origin: number): void {
    this.latest = undefined;
    this.originsById[entity] = origin;
  }

  create({ name, place }: { name?: string; place?: Place } = {}): Entity {
    const entity = addEntity(this.registry);
    this.generations[entity] ??= 1;
    this.setOrigin(entity, this.prefabOrigins.get(place) ?? 0);
    if (name) {
      this.names.set(entity, name);
      this.named.set(name, entity);
    }
    return entity;
  }

  remove(entity: Entity): void {
    const name = this.names.get(entity);
    if (name && this.named.get(name) === entity) this.named.delete(name);
    this.names.delete(entity);
    removeEntity(this.registry, entity);
    this.generations[entity]++;
    this.latest = undefined;
  }

  /** @internal bitecs's `hasComponent`, but for its look in a map, which is most of what that costs. */
  has(entity: Entity, part: { readonly index: number }): boolean {
    const bit = this.bits[part.index] ?? this.findBit(part);
    return bit !== undefined && (bit.masks[entity] & bit.flag) !== 0;
  }

  /** @internal The components and controllers that an entity has. */
  declarationsOn(entity: Entity): object[] {
    const { registry } = this;
    return getWorldComponents(registry).filter((each) => hasComponent(registry, entity, each));
  }

  nameOf(entity: EntityOrRef): string | undefined {
    return this.names.get(this.idOf(entity));
  }

  /** The id; for a dead reference 0, which no entity has. A bare id is taken on trust. */
  idOf(entity: EntityOrRef): Entity {
    if (entity < ID_RANGE) return entity as Entity;
    const id = entity & ID_MASK;
    return this.refer(id) === entity ? id : 0;
  }

  resolve(entity: EntityOrRef): Entity | undefined {
    const id = this.idOf(entity);
    return id !== 0 && entityExists(this.registry, id) ? id : undefined;
  }

  refer(entity: EntityOrRef): EntityRef {
    if (entity >= ID_RANGE) return entity as EntityRef;
    const generation = this.generations[entity];
    return generation === undefined ? NO_ENTITY : ((generation * ID_RANGE + entity) as EntityRef);
  }

  referByName(name: string): EntityRef {
    const entity = this.named.get(name);
    if (entity !== undefined) return this.refer(entity);
    return name === '' ? NO_ENTITY : MISSING_ENTITY;
  }

  /** @internal */
  snapshot(): EntitiesSnapshot {
    return (this.latest ??= {
      generations: new Uint32Array(this.generations),
      free: new Uint32Array(this.index.dense.slice(this.count)),
      origins: new Int32Array(this.originsById),
      names: new Map(this.names),
      named: new Map(this.named),
    });
  }

  /** @internal Those that will not live must have lost their components by now. */
  restore(snapshot: EntitiesSnapshot): void {
    if (snapshot === this.latest) return;
    this.latest = snapshot;

    const { generations, free, origins, names, named } = snapshot;
    const { index } = this;
    index.maxId = generations.length - 1;
    index.aliveCount = index.maxId - free.length;
    index.dense.length = index.maxId;
    this.generations.length = this.originsById.length = index.sparse.length = generations.length;

    const isFree = new Uint8Array(generations.length);
    for (const id of free) isFree[id] = 1;
    let place = 0;
    for (let id = 1; id < generations.length; id++) {
      this.generations[id] = generations[id];
      this.originsById[id] = origins[id];
      if (isFree[id] === 0) index.dense[(index.sparse[id] = place++)] = id;
    }
    for (const id of free) index.dense[(index.sparse[id] = place++)] = id;

    refill(this.names, names);
    refill(this.named, named);
  }

  /** There is none until bitecs has met the part. */
  private findBit(part: { readonly index: number }): Bit | undefined {
    const { componentMap, entityMasks } = (this.registry as InternalWorld)[$internal];
    const known = componentMap.get(part);
    while (this.bits.length <= part.index) this.bits.push(undefined);
    return (this.bits[part.index] = known && {
      masks: entityMasks[known.generationId],
      flag: known.bitflag,
    });
  }
}

function refill<Key, Value>(map: Map<Key, Value>, entries: ReadonlyMap<Key, Value>): void {
  map.clear();
  for (const [key, value] of entries) map.set(key, value);
}
