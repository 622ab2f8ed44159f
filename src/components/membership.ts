import { defineComponent, words, type Entity, type EntityOrRef, type World } from '../ecs';

/** The named `<Group>`s that an entity stands in. */
export const Membership = defineComponent({
  tag: 'Membership',
  doc: 'The named groups that an entity stands in.',
  authored: false,
  fields: {
    groups: words({ doc: 'Their names.' }),
  },
});

/** True if a living entity stands in the `<Group>`, or was spawned into it. */
export function isMemberOf(world: World, entity: EntityOrRef, group: string): boolean {
  if (!world.has(entity, Membership)) return false;
  return world.readColumns(Membership).groups[world.idOf(entity)].includes(group);
}

/** The living members of a group. */
export function membersOf(world: World, group: string): Entity[] {
  const { groups } = world.readColumns(Membership);
  return Array.from(world.query(Membership).filter((entity) => groups[entity].includes(group)));
}
