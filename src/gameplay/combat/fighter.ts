import { defineComponent, entity, flag, number, vector } from '../../ecs';
import type { Entity, Row, World } from '../../ecs';

export const Fighter = defineComponent({
  tag: 'Fighter',
  doc: 'What a pilot keeps in mind during a fight.',
  authored: false,
  state: {
    skill: number({ default: 1, doc: 'From 0 to 1; the best unless its controller says.' }),
    enemy: entity({ doc: 'The one that it has chosen.' }),
    vainSearchTick: number({ default: -Infinity, doc: 'When it last found none to choose.' }),
    foe: entity({ doc: 'The last enemy to hit it, who comes before any other target for a time.' }),
    foeUntil: number({ default: 0, unit: 's', doc: 'When it lets that one go.' }),
    isScreened: flag({ doc: 'Whether a large body stood before its target, when it last looked.' }),
    runSeconds: number({ default: 0, unit: 's', doc: 'Spent within gun range on this run.' }),
    breakUntil: number({ default: 0, unit: 's', doc: 'When it turns to attack again.' }),
    breakVelocity: vector({ unit: 'm/s', doc: 'How it flies until then, seen from the target.' }),
    burstUntil: number({ default: 0, unit: 's', doc: 'When it takes fresh aim.' }),
    weave: vector({ doc: 'The way that it slides until then, if it is under fire.' }),
    aimError: vector({ unit: 'rad', doc: 'How far off its aim is until then.' }),
  },
});

export type FighterRow = Row<typeof Fighter.state>;

export function fighterOf(world: World, ship: Entity): FighterRow {
  if (!world.has(ship, Fighter)) world.add(ship, Fighter);
  return world.get(ship, Fighter);
}
