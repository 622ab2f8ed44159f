import { color, defineComponent, number } from '../ecs';

/** Draws an entity as a streak of light, as shots are. */
export const Bolt = defineComponent({
  tag: 'Bolt',
  doc: 'Draws the entity as a streak of light along its nose, with the head at its position.',
  viewOnly: true,
  fields: {
    color: color({ default: '#ff5030', doc: 'Of the glow round its white core.' }),
    length: number({ default: 22, above: 0, unit: 'm', doc: 'From head to tail.' }),
    width: number({ default: 0.5, above: 0, unit: 'm', doc: 'Of its bright part.' }),
  },
  state: {
    startTime: number({ default: 0, unit: 's', doc: 'When it was fired.' }),
  },
  onAdd(world, entity): void {
    world.columns(Bolt).startTime[entity] = world.time;
  },
});
