import { defineComponent } from '../ecs';
import type { Entity, World } from '../ecs';
import { PILOT_STATE } from '../steering';
import type { PilotMemory } from '../steering';

const OrderMemory = defineComponent({
  tag: 'OrderMemory',
  doc: 'What a pilot under orders keeps in mind.',
  authored: false,
  state: PILOT_STATE,
});

export function memoryOf(world: World, ship: Entity): PilotMemory {
  if (!world.has(ship, OrderMemory)) world.add(ship, OrderMemory);
  return world.get(ship, OrderMemory);
}
