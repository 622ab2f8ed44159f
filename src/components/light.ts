import { choice, color, defineList, number, vector } from '../ecs';

/** The lamps on an entity. */
export const Light = defineList({
  tag: 'Light',
  doc: 'A lamp that moves with the entity. The few that matter most to the view are drawn.',
  authored: true,
  viewOnly: true,
  fields: {
    type: choice(['point', 'spot'], { doc: 'A `spot` shines in a cone.' }),
    color: color({ doc: 'The colour of its light.' }),
    intensity: number({ default: 1, min: 0, doc: 'At 1 it is as bright, close up, as the sun.' }),
    range: number({ default: 50, above: 0, unit: 'm', doc: 'Where it has faded to nothing.' }),
    position: vector({ unit: 'm', doc: "In the entity's axes." }),
    direction: vector({ default: [1, 0, 0], doc: "Where a spot points, in the entity's axes." }),
    angle: number({
      default: 50,
      above: 0,
      max: 180,
      unit: 'deg',
      doc: "The width of a spot's cone.",
    }),
  },
});
