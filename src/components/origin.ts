/**
 * Which prefab an entity is a copy of. The world knows where the level writes each entity or its
 * template, so this costs nothing for each rock of a scatter.
 */
import { defineCache, type Entity, type EntityOrRef, type World } from '../ecs';
import type { DirtyRows } from '../ecs/dirty-rows';
import { Transform } from './transform';

/** For each prefab, the `origins` of the entities that are copies of it. `createWorld` fills it. */
const OriginsOfCopies = defineCache({ create: () => new Map<string, Set<number>>() });

export function noteOrigin(world: World, origin: number, prefabs: readonly string[] = []): void {
  const origins = world.resource(OriginsOfCopies);
  for (const prefab of prefabs)
    origins.set(prefab, (origins.get(prefab) ?? new Set<number>()).add(origin));
}

/** True for a living copy of the `<Prefab>`, or of one that builds on it. */
export function isCopyOf(world: World, entity: EntityOrRef, prefab: string): boolean {
  const origin = world.entities.origins[world.resolve(entity) ?? 0];
  return world.resource(OriginsOfCopies).get(prefab)?.has(origin) ?? false;
}

/** The entities of which `isCopyOf` is true, by id. */
export function copiesOf(world: World, prefab: string): Entity[] {
  return world.resource(Copies).of(prefab);
}

const Copies = defineCache({ create: (world) => new CopyIndex(world) });

/** The copies of the prefabs that have been asked about. It follows spawns and removals. */
class CopyIndex {
  private readonly byPrefab = new Map<string, Set<Entity>>();
  /** Whatever a level describes has a `Transform`, whose row is marked as it comes and as it goes. */
  private readonly dirty: DirtyRows;

  constructor(private readonly world: World) {
    this.dirty = world.trackDirtyRows(Transform);
  }

  of(prefab: string): Entity[] {
    const { world, byPrefab, dirty } = this;
    if (dirty.isAll) byPrefab.clear();
    for (const known of byPrefab.keys()) this.review(known, dirty.rows);
    dirty.clear();

    if (!byPrefab.has(prefab)) {
      byPrefab.set(prefab, new Set());
      this.review(prefab, world.entities.origins.keys());
    }
    return [...byPrefab.get(prefab)!].sort((a, b) => a - b);
  }

  private review(prefab: string, entities: Iterable<Entity>): void {
    const { world } = this;
    const copies = this.byPrefab.get(prefab)!;
    const wanted = world.resource(OriginsOfCopies).get(prefab);
    const { origins } = world.entities;
    for (const entity of entities) {
      if (wanted?.has(origins[entity]) && world.resolve(entity) !== undefined) copies.add(entity);
      else copies.delete(entity);
    }
  }
}
