import { positionOf, radiusOf } from '../../components/body';
import { nearestOf } from '../../components/nearest';
import { membersOf } from '../../components/membership';
import type { OrderValues } from '../../components/order';
import { copiesOf } from '../../components/origin';
import { shipOfSeat } from '../../components/seated';
import { entity, expression, references, type Entity, type World } from '../../ecs';
import { evaluate } from '../../ecs/expression';
import { defineCondition } from '../conditions';

const THINGS = { of: 'Entity or Group or Prefab' };

export const Until = defineCondition({
  tag: 'Until',
  doc: 'A test is true. `collect` and `attack` tell the HUD and the autopilot how to bring that about.',
  fields: {
    test: expression({ type: 'flag', doc: 'Asked in each tick.' }),
    collect: references({ ...THINGS, doc: 'What the player is to fly into.' }),
    attack: references({ ...THINGS, doc: 'What to shoot while there is nothing to collect.' }),
  },
  state: { quarry: entity({ doc: 'The one that the autopilot is after.' }) },
  begin(world, { values }, self, { event }) {
    function errand(): { isAttack: boolean; targets: Entity[] } {
      const pickups = select(world, values.collect);
      const isAttack = pickups.length === 0;
      return { isAttack, targets: isAttack ? select(world, values.attack) : pickups };
    }

    return {
      judge: () => (evaluate(world, values.test, event) ? 'met' : 'open'),
      markers(seat) {
        const target = nearestToPlayer(world, seat, errand().targets);
        return target === undefined
          ? []
          : [{ entity: world.refer(target), position: positionOf(world, target) }];
      },
      order(seat): OrderValues | undefined {
        const { isAttack, targets } = errand();
        // Keeping to one target finishes it; always taking the nearest would dither among several.
        const target =
          targets.find((each) => world.refer(each) === self.quarry) ??
          nearestToPlayer(world, seat, targets);
        if (target === undefined) return undefined;
        self.quarry = world.refer(target);
        if (isAttack) return { task: 'attack', target: self.quarry };
        return { task: 'reach', target: self.quarry, radius: radiusOf(world, target) / 2 || 1 };
      },
    };
  },
});

function select(world: World, names: readonly string[]): Entity[] {
  return names.flatMap((name) =>
    [world.find(name) ?? [], membersOf(world, name), copiesOf(world, name)].flat(),
  );
}

function nearestToPlayer(
  world: World,
  seat: number,
  entities: readonly Entity[],
): Entity | undefined {
  const player = world.resolve(shipOfSeat(world, seat));
  if (player === undefined) return entities[0];
  return nearestOf(world, entities, positionOf(world, player), 1)[0];
}
