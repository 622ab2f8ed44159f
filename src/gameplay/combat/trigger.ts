import { defineComponent, entity, flag, NO_ENTITY } from '../../ecs';
import type { Entity, Row, World } from '../../ecs';

/** Players and pilots fire through this alone, so both are held to the weapons' own rates. */
export const Trigger = defineComponent({
  tag: 'Trigger',
  doc: "What a ship's weapons are told to do.",
  authored: false,
  state: {
    lock: entity({ doc: 'What guns swivel towards and missiles follow.' }),
    firing: flag({ doc: 'Fires the guns, for this tick.' }),
    launching: flag({ doc: 'Launches a missile, for this tick.' }),
  },
});

export function triggerOf(world: World, ship: Entity): Row<typeof Trigger.state> {
  if (!world.has(ship, Trigger)) world.add(ship, Trigger);
  return world.get(ship, Trigger);
}

export function lockOf(world: World, ship: Entity): Entity | undefined {
  return world.resolve(world.has(ship, Trigger) ? world.get(ship, Trigger).lock : NO_ENTITY);
}

export function releaseTriggers(world: World): void {
  const { firing, launching } = world.columns(Trigger);
  for (const ship of world.query(Trigger)) firing[ship] = launching[ship] = 0;
}
