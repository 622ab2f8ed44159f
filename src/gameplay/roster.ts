/** Who has borne each name and been in each group, so that goals can count the dead. */
import { Membership } from '../components/membership';
import { defineCache, defineResource } from '../ecs';
import type { ElementNode, Entity, EntityRef, World } from '../ecs';

/** The groups that scripts speak of. */
const WantedGroups = defineCache({ create: () => new Set<string>() });

interface Roster {
  readonly bearers: ReadonlyMap<string, EntityRef>;
  readonly groups: ReadonlyMap<string, readonly EntityRef[]>;
}

/** Those that the level starts with. It is state, since a save keeps its ids when the level's shift. */
const Starters = defineResource<Roster>({
  name: 'Starters',
  create: () => ({ bearers: new Map(), groups: new Map() }),
  // The maps are replaced and never changed, so snapshots can share them.
  save: (roster) => ({ ...roster }),
  restore: (roster, saved) => void Object.assign(roster, saved),
  hash() {},
  afterPatch: addPresent,
});

/** Adds those that are in the level now. */
function addPresent(
  roster: Roster,
  world: World,
  removed: ReadonlySet<EntityRef> = new Set(),
): void {
  const bearers = new Map(roster.bearers);
  for (const [name, entity] of world.entities.named) bearers.set(name, world.refer(entity));

  const groups = new Map<string, EntityRef[]>();
  const isLost = (member: EntityRef): boolean => !world.resolve(member) && !removed.has(member);
  for (const group of world.resource(WantedGroups)) {
    groups.set(group, roster.groups.get(group)?.filter(isLost) ?? []);
  }
  const column = world.readColumns(Membership).groups;
  for (const entity of groups.size > 0 ? world.query(Membership) : []) {
    for (const group of column[entity]) groups.get(group)?.push(world.refer(entity));
  }
  Object.assign(roster, { bearers, groups });
}

/** Those that scripts have spawned. A rule may spawn for ever, so its dead are only counted. */
const Arrivals = defineResource({
  name: 'Roster',
  create: () => ({
    bearers: new Map<string, EntityRef>(),
    groups: new Map<string, { members: EntityRef[]; forgotten: number }>(),
  }),
});

/** Notes the names, and the members of the groups that the nodes speak of. `addScripts` calls it. */
export function openRoster(world: World, nodes: readonly ElementNode[]): void {
  for (const group of nodes.flatMap(groupsUsedBy)) world.resource(WantedGroups).add(group);
  addPresent(world.resource(Starters), world);
}

function groupsUsedBy({ declaration, values }: ElementNode): string[] {
  return Object.entries(declaration.fields).flatMap(([key, field]) =>
    field.kind !== 'name' && 'of' in field && field.of === 'Group' ? (values[key] as string[]) : [],
  );
}

/** Enters what an action has spawned under its name and its group, for goals such as `Destroyed`. */
export function enrol(
  world: World,
  copies: readonly EntityRef[],
  { name, group }: { name?: string; group?: string },
): void {
  const { bearers, groups } = world.resource(Arrivals);
  if (name) bearers.set(name, copies[0]);
  if (!group) return;

  for (const copy of copies) {
    const others = world.has(copy, Membership) ? world.get(copy, Membership).groups : [];
    world.add(copy, Membership, { groups: [...others, group] });
  }
  const { members = [], forgotten = 0 } = groups.get(group) ?? {};
  const living = members.filter((member) => world.resolve(member) !== undefined);
  groups.set(group, {
    members: [...living, ...copies],
    forgotten: forgotten + members.length - living.length,
  });
}

/** Who bears a name, or last did. */
export function bearerOf(world: World, name: string): EntityRef | undefined {
  return world.resource(Arrivals).bearers.get(name) ?? world.resource(Starters).bearers.get(name);
}

/** Some entities, by their own names and by those of their groups. */
export interface Selection {
  readonly entity: readonly string[];
  readonly group: readonly string[];
}

/** Of those selected who have been in the level so far: the living, once each, and how many are not. */
export function census(
  world: World,
  { entity, group }: Selection,
): { living: Entity[]; lost: number } {
  const starters = world.resource(Starters).groups;
  const arrivals = world.resource(Arrivals).groups;
  const members = new Set([
    ...entity.flatMap((name) => bearerOf(world, name) ?? []),
    ...group.flatMap((name) => arrivals.get(name)?.members ?? starters.get(name) ?? []),
  ]);
  const living = [...members].flatMap((member) => world.resolve(member) ?? []);
  const forgotten = group.reduce((sum, name) => sum + (arrivals.get(name)?.forgotten ?? 0), 0);
  return { living, lost: members.size - living.length + forgotten };
}
