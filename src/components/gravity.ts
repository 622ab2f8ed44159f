import { defineComponent, number, optional } from '../ecs';

/** Makes an entity a gravity well. */
export const Gravity = defineComponent({
  tag: 'Gravity',
  doc: 'Pulls other dynamic bodies towards this entity, by strength / distance².',
  fields: {
    strength: number({ unit: 'm³/s²', doc: 'G × M, which is surface gravity × radius².' }),
    actionRadius: optional(
      number({ above: 0, unit: 'm', doc: 'Bodies further away than this are not pulled.' }),
    ),
  },
});
