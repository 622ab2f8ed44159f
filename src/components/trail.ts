import { color, defineList, number, vector } from '../ecs';

/** The ribbons of light behind an entity. */
export const Trail = defineList({
  tag: 'Trail',
  doc: 'A fading ribbon of light along the path of the entity.',
  authored: true,
  viewOnly: true,
  fields: {
    position: vector({ unit: 'm', doc: "Where it starts, in the entity's axes." }),
    color: color({ default: '#4aa8ff', doc: 'Of its light.' }),
    width: number({ default: 0.6, above: 0, unit: 'm', doc: 'At the start.' }),
    seconds: number({ default: 1.5, above: 0, max: 30, unit: 's', doc: 'How long it lasts.' }),
  },
});
