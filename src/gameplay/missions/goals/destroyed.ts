import { positionOf } from '../../../components/body';
import { integer, NO_ENTITY, references, type Entity, type World } from '../../../ecs';
import { hashOfRef } from '../../../ecs/entity';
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
      memory: () => [hashOfRef(quarry)],
    };
  },
});

function nearestFirst(world: World, entities: Entity[]): Entity[] {
  const player = findNamed(world, PLAYER);
  const origin = player === undefined ? ZERO : positionOf(world, player);
  const range = (entity: Entity): number => vec3.squaredDistance(positionOf(world, entity), origin);
  return entities.toSorted((a, b) => range(a) - range(b));
}
