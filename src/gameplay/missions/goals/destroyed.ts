import { positionOf } from '../../../components/body';
import { Collider } from '../../../components/collider';
import { Membership } from '../../../components/membership';
import { nearestOf } from '../../../components/nearest';
import { shipOfSeat } from '../../../components/seated';
import { entity as entityField, integer, references, type Entity, type World } from '../../../ecs';
import type { LevelOutline } from '../../../ecs/element';
import { valuesIn, type Prefab } from '../../../ecs/prefab';
import { ZERO } from '../../../math/vector';
import { defineCondition, type IsComing, type Progress } from '../../conditions';
import { census } from '../../roster';
import { comingBefore, dueBefore } from '../../scripts';
import { markerOn } from '../places';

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
  state: { quarry: entityField({ doc: 'The one that the autopilot is after.' }) },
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
  begin(world, node, self, step) {
    const { entity, group, count } = node.values;

    function progress(): Progress {
      const { living, lost } = census(world, node.values);
      const total = count || Math.max(living.length + lost, entity.length, 1);
      return { done: Math.min(lost, total), total };
    }

    function areMoreComing(isComing: IsComing): boolean {
      return (
        entity.some((name) => isComing('name', name)) ||
        group.some((name) => isComing('group', name))
      );
    }

    function areThereEnough(): boolean {
      const { living, lost } = census(world, node.values);
      return living.length + lost >= progress().total;
    }

    return {
      text: `Destroy ${[...entity, ...group].join(', ')}`,
      progress,
      judge() {
        const { done, total } = progress();
        if (count > 0 && done === count) return 'met';
        if (done === total) return areMoreComing(dueBefore(world, step)) ? 'open' : 'met';
        const isPossible = areThereEnough() || areMoreComing(comingBefore(world, step));
        return isPossible ? 'open' : { failed: 'There are too few targets.' };
      },
      isPossible: (isComing) => areThereEnough() || areMoreComing(isComing),
      markers: (seat) =>
        nearestFirst(world, seat, census(world, node.values).living, MAX_MARKERS).map((member) =>
          markerOn(world, member),
        ),
      order(seat) {
        // Keeping to one target finishes it; always taking the nearest would dither among several.
        if (world.resolve(self.quarry) === undefined) {
          const [nearest] = nearestFirst(world, seat, census(world, node.values).living, 1);
          if (nearest === undefined) return undefined;
          self.quarry = world.refer(nearest);
        }
        return { task: 'attack', target: self.quarry };
      },
    };
  },
});

function nearestFirst(world: World, seat: number, entities: Entity[], count: number): Entity[] {
  const player = world.resolve(shipOfSeat(world, seat));
  const origin = player === undefined ? ZERO : positionOf(world, player);
  return nearestOf(world, entities, origin, count);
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
