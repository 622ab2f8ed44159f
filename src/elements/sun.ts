import { color, defineElement, number, vector } from '../ecs';
import { vec3 } from '../math/vector';

export const Sun = defineElement({
  tag: 'Sun',
  doc: 'The main light, infinitely far away.',
  once: true,
  fields: {
    // Over the right shoulder of a ship that faces +X, so that what lies ahead is three parts lit.
    direction: vector({ default: [-0.2, 0.5, 0.84], doc: 'Towards the sun; of any length.' }),
    color: color({ default: '#fff3e2', doc: 'The colour of its light.' }),
    intensity: number({ default: 1, min: 0, doc: 'Multiplies its light. At 0 there is no sun.' }),
    size: number({ default: 1.6, above: 0, max: 30, unit: 'deg', doc: 'The width of its disc.' }),
    glare: number({ default: 1, min: 0, doc: 'Multiplies the rays and flares in the lens.' }),
  },
  check({ values }, complain) {
    if (vec3.length(values.direction) === 0) complain('direction must not be 0 0 0', 'direction');
  },
});
