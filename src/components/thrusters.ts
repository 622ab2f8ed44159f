import { color, defineComponent, defineList, flag, number, vector } from '../ecs';

/** The look of a ship's flames. */
export const Thrusters = defineComponent({
  tag: 'Thrusters',
  doc: 'The look of the flames and puffs that every body with a controller shows as it thrusts.',
  viewOnly: true,
  fields: {
    color: color({ default: '#4aa8ff', doc: 'Of the flames.' }),
    acceleration: number({
      default: 30,
      above: 0,
      unit: 'm/s²',
      doc: 'The thrust, divided by the mass, that gives a full flame.',
    }),
    visible: flag({ default: true, doc: 'Turn it off for a body that is not a ship.' }),
  },
});

/** The nozzles of a ship. */
export const Flame = defineList({
  tag: 'Flame',
  doc: 'A nozzle whose flame follows the thrust that it gives. A ship that lists none has one at its tail.',
  authored: true,
  viewOnly: true,
  fields: {
    position: vector({ unit: 'm', doc: "The middle of the nozzle, in the entity's axes." }),
    direction: vector({
      default: [-1, 0, 0],
      doc: "The way that the gas leaves, in the entity's axes. It burns under thrust the other way.",
    }),
    radius: number({ default: 0.4, above: 0, unit: 'm', doc: 'Of the nozzle.' }),
  },
});
