import { color, defineComponent, entity, flag, number, vector } from '../ecs';

/** Draws a straight line from an entity: a ray of light, or a solid cord. */
export const Beam = defineComponent({
  tag: 'Beam',
  doc: 'Draws a straight line from the entity, such as a tractor beam or a cable. It pushes and harms nothing.',
  viewOnly: true,
  fields: {
    from: vector({ unit: 'm', handle: true, doc: "Where it starts, in the entity's axes." }),
    target: entity({ doc: 'The entity that it ends on. Once that is gone, so is the line.' }),
    to: vector({ unit: 'm', doc: "Where it ends, in the target's axes, or else the entity's." }),
    width: number({ default: 0.5, above: 0, unit: 'm', doc: 'Of the cord, or the bright part.' }),
    color: color({ default: '#4aa8ff', doc: 'Of its light, or of the cord.' }),
    brightness: number({ default: 1, min: 0, doc: 'From about 1, its core is white hot.' }),
    solid: flag({ doc: 'Makes it a cord that the sun lights, in place of a ray of light.' }),
    visible: flag({ default: true, doc: 'Switches it on and off.' }),
  },
});
