/**
 * Which prefab an entity is a copy of. The world knows where the level writes each entity or its
 * template, so this costs nothing for each rock of a scatter.
 */
import { defineCache, type Entity, type EntityOrRef, type World } from '../ecs';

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

/** The entities of which `isCopyOf` is true, by id. It looks at every entity. */
export function copiesOf(world: World, prefab: string): Entity[] {
  const wanted = world.resource(OriginsOfCopies).get(prefab);
  const { origins } = world.entities;
  const copies: Entity[] = [];
  for (let entity = 1; wanted && entity < origins.length; entity++) {
    if (wanted.has(origins[entity]) && world.resolve(entity) !== undefined) copies.push(entity);
  }
  return copies;
}
