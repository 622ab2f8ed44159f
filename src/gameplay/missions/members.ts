import type { Entity, EntityRef, World } from '../../ecs';
import { runOf } from './run';

/** Some entities, by their own names and by those of their groups. */
export interface Selection {
  readonly entity: readonly string[];
  readonly group: readonly string[];
}

/** Everyone selected who has been in the level so far, once each, living or not. */
export function membersOf(world: World, { entity, group }: Selection): EntityRef[] {
  const run = runOf(world);
  const members = [
    ...entity.flatMap((name) => run.bearers.get(name) ?? []),
    ...group.flatMap((name) => run.roster(name)),
  ];
  return [...new Set(members)];
}

export function livingMembers(world: World, selection: Selection): Entity[] {
  return membersOf(world, selection).flatMap((member) => world.resolve(member) ?? []);
}
