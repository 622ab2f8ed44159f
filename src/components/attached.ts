import { defineComponent, entity, rotation, vector } from '../ecs';
import type { Entity, EntityOrRef, World } from '../ecs';

/** On a child entity: its `parent`, and its pose in the parent's axes. */
export const Attached = defineComponent({
  tag: 'Attached',
  doc: 'Makes an entity move with a parent, and go when the parent does. A level nests the one in the other.',
  authored: false,
  fields: {
    parent: entity({ doc: 'The entity that it moves with.' }),
    position: vector({ unit: 'm', doc: "In the parent's axes." }),
    rotation: rotation({ doc: "In the parent's axes." }),
  },
});

/** The entity that this one is attached to, if any. */
export function parentOf(world: World, entity: EntityOrRef): Entity | undefined {
  if (!world.has(entity, Attached)) return undefined;
  return world.resolve(world.readColumns(Attached).parent[world.idOf(entity)]);
}

/** The top of an entity's chain of parents; itself if it has none. */
export function rootOf(world: World, entity: EntityOrRef): Entity {
  const parent = parentOf(world, entity);
  return parent === undefined ? world.idOf(entity) : rootOf(world, parent);
}
