/** A level as it loaded from the editor's text, and which of its elements made which entity. */
import { parentOf } from '../../components/attached';
import type { Entity, World } from '../../ecs';
import type { Place } from '../../ecs/element';
import { PlacedPrefabs } from '../../level/create-world';
import { Prefab, Scatter } from '../../level/elements';
import type { Level } from '../../level/level';
import type { LevelElement } from './text/element';
import type { LevelText } from './text/level-text';

/** It keeps working after the text has changed, even to one that does not load. */
export class LoadedLevel {
  /** By file, then by line and column. */
  private readonly places = new Map<string, Map<number, LevelElement>>();
  private readonly entities = new WeakMap<World, Map<LevelElement, Entity[]>>();

  /** `text` is still what the level was loaded from. */
  constructor(
    readonly level: Level,
    text: LevelText,
  ) {
    for (const file of text.files) {
      const keyed = file.elements.map((each) => [keyOf(file.placeAt(each.start)), each] as const);
      this.places.set(file.path, new Map(keyed));
    }
  }

  /** For the `place` of one of the level's nodes or prefabs, or those of a controller's rows. */
  elementAt(place: Place | undefined): LevelElement | undefined {
    return place && this.places.get(place.file)?.get(keyOf(place));
  }

  /** What a click on an entity selects: its element, the copy that it is a part of, or its scatter. */
  elementOf(world: World, entity: Entity): LevelElement | undefined {
    const source = this.sourceOf(world, entity);
    const template = source?.ancestors.find((ancestor) => ancestor.is(Prefab, Scatter));
    if (source && !template?.is(Prefab)) return template ?? source;
    const parent = parentOf(world, entity);
    return parent === undefined ? undefined : this.elementOf(world, parent);
  }

  /** The element that writes the entity, though that be in a prefab or a scatter. */
  sourceOf(world: World, entity: Entity): LevelElement | undefined {
    const { origins, prefabOrigins } = world.entities;
    const origin = origins[entity];
    if (origin > 0) return this.elementAt(world.resource(PlacedPrefabs)[origin]?.place);
    for (const [place, each] of prefabOrigins) if (each === origin) return this.elementAt(place);
    return undefined;
  }

  /** The entities that the element and all that it holds made, in a world at tick 0. */
  entitiesOf(world: World, element: LevelElement): Entity[] {
    if (!this.entities.has(world)) this.entities.set(world, this.index(world));
    const byElement = this.entities.get(world)!;
    return [...new Set(element.subtree.flatMap((each) => byElement.get(each) ?? []))];
  }

  private index(world: World): Map<LevelElement, Entity[]> {
    const byElement = new Map<LevelElement, Entity[]>();
    const ownersByOrigin = new Map<number, (LevelElement | undefined)[]>();
    const { origins, idLimit } = world.entities;
    for (let entity = 1 as Entity; entity < idLimit; entity++) {
      if (world.resolve(entity) === undefined) continue;
      // The copies of a scatter share their origin, and there may be millions.
      const isRoot = parentOf(world, entity) === undefined;
      const owners = (isRoot && ownersByOrigin.get(origins[entity])) || [
        ...new Set([this.sourceOf(world, entity), this.elementOf(world, entity)]),
      ];
      if (isRoot) ownersByOrigin.set(origins[entity], owners);
      for (const owner of owners) {
        if (owner && !byElement.get(owner)?.push(entity)) byElement.set(owner, [entity]);
      }
    }
    return byElement;
  }
}

/** More than the characters that a level may have. */
const MAX_COLUMNS = 2 ** 25;

function keyOf({ line, column }: Place): number {
  return line * MAX_COLUMNS + column;
}
