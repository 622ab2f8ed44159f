import { positionOf } from '../../../components/body';
import { Collider } from '../../../components/collider';
import { Membership } from '../../../components/membership';
import { integer, NO_ENTITY, references, type Entity, type World } from '../../../ecs';
import type { LevelOutline } from '../../../ecs/element';
import { valuesIn, type Prefab } from '../../../ecs/prefab';
import { vec3, ZERO } from '../../../math/vector';
import { defineCondition, findNamed, PLAYER, type IsComing, type Progress } from '../../conditions';
import { livingMembers, markerOn, membersOf, stepOf } from '../run';
import { comingBefore } from '../step';

/** A HUD that points at more than this points at nothing. */
const MAX_MARKERS = 8;

export const DestroyedGoal = defineCondition({
  tag: 'Destroyed',
  doc: 'Entities are destroyed, by anyone and at any time. It waits for those still to be spawned.',
  fields: {
    entity: references({ of: 'Entity', doc: 'Their names.' }),
    group: references({ of: 'Group', doc: 'Groups whose members count.' }),
    count: integer({ default: 0, min: 0, doc: 'How many of them; 0 for all.' }),
  },
  check({ values: { entity, group, count } }, complain) {
    if (entity.length + group.length === 0) complain('<Destroyed> needs an entity or a group');
    else if (group.length === 0 && count > entity.length) {
      complain(`count is ${count}, but only ${entity.length} are named`, 'count');
    }
  },
  lint({ values: { entity, group, count } }, warn, level) {
    const all = candidatesIn(level).filter(
      ({ name, groups }) => entity.includes(name) || groups.some((each) => group.includes(each)),
    );
    const survivor = all.find((each) => !each.isDestructible);
    const destructible = all.reduce((sum, each) => sum + (each.isDestructible ? each.count : 0), 0);
    if (!survivor || (count > 0 && destructible >= count)) return;

    const key = entity.includes(survivor.name) ? 'entity' : 'group';
    const itsGroup = group.find((each) => survivor.groups.includes(each));
    const who = key === 'entity' ? `"${survivor.name}"` : `a member of "${itsGroup}"`;
    warn(`${key}: ${who} has no <Health>, so no weapon or impact can destroy it`, key);
  },
  begin(world, node) {
    const { entity, group, count } = node.values;
    const step = stepOf(world, node);
    let quarry = NO_ENTITY;

    function progress(): Progress {
      const members = membersOf(world, node.values);
      const lost = members.filter((member) => world.resolve(member) === undefined).length;
      const total = count || Math.max(members.length, entity.length, 1);
      return { done: Math.min(lost, total), total };
    }

    function areMoreComing(isComing: IsComing): boolean {
      return (
        entity.some((name) => isComing('name', name)) ||
        group.some((name) => isComing('group', name))
      );
    }

    const areThereEnough = (): boolean => membersOf(world, node.values).length >= progress().total;

    return {
      text: `Destroy ${[...entity, ...group].join(', ')}`,
      progress,
      judge() {
        const { done, total } = progress();
        if (count > 0 && done === count) return 'met';
        if (areMoreComing(comingBefore(step))) return 'open';
        if (!areThereEnough()) return { failed: 'There are too few targets.' };
        return done === total ? 'met' : 'open';
      },
      isPossible: (isComing) => areThereEnough() || areMoreComing(isComing),
      markers: () =>
        nearestFirst(world, livingMembers(world, node.values))
          .slice(0, MAX_MARKERS)
          .map((member) => markerOn(world, member)),
      order() {
        // Keeping to one target finishes it; always taking the nearest would dither among several.
        if (world.resolve(quarry) === undefined) {
          const [nearest] = nearestFirst(world, livingMembers(world, node.values));
          if (nearest === undefined) return undefined;
          quarry = world.refer(nearest);
        }
        return { task: 'attack', target: quarry };
      },
      memory: () => [quarry],
    };
  },
});

function nearestFirst(world: World, entities: Entity[]): Entity[] {
  const player = findNamed(world, PLAYER);
  const origin = player === undefined ? ZERO : positionOf(world, player);
  const range = (entity: Entity): number => vec3.squaredDistance(positionOf(world, entity), origin);
  return entities.toSorted((a, b) => range(a) - range(b));
}

// What can be destroyed

/** Entities that a goal could name: one that the level starts with, or the copies of a prefab. */
interface Candidate {
  readonly name: string;
  readonly groups: readonly string[];
  readonly count: number;
  readonly isDestructible: boolean;
}

/** By tag, since a game may have missions without combat. */
const DESTROYING_TAGS = ['Health', 'Lifetime', 'Missile'];

function isDestructible(prefab: Prefab): boolean {
  return (
    valuesIn(prefab, Collider)?.response === 'explode' ||
    [...prefab.components.keys()].some(({ tag }) => DESTROYING_TAGS.includes(tag))
  );
}

const candidates = new WeakMap<LevelOutline, Candidate[]>();

function candidatesIn(level: LevelOutline): Candidate[] {
  if (!candidates.has(level)) {
    const placed = [...level.entities].flatMap(([prefab, count]) => treeOf(prefab, count));
    const all = [...placed, ...spawnedIn(level)];
    candidates.set(
      level,
      all.filter(({ name, groups }) => name || groups.length > 0),
    );
  }
  return candidates.get(level)!;
}

/** A child goes when its parent does. */
function treeOf(prefab: Prefab, count: number, goesWithParent = false): Candidate[] {
  const own = {
    name: prefab.name ?? '',
    groups: valuesIn(prefab, Membership)?.groups ?? [],
    count,
    isDestructible: goesWithParent || isDestructible(prefab),
  };
  const below = prefab.children?.flatMap((child) => treeOf(child, count, own.isDestructible)) ?? [];
  return [own, ...below.filter(({ name }) => name)];
}

function spawnedIn({ elements, prefabs }: LevelOutline): Candidate[] {
  return elements.flatMap(({ declaration, values }) => {
    if (declaration.type !== 'element' || !declaration.spawns) return [];
    const { prefab, count, name = '', group } = declaration.spawns(values);
    const source = prefabs.get(prefab);
    if (!source) return [];
    return { name, groups: group ? [group] : [], count, isDestructible: isDestructible(source) };
  });
}
