import { color, defineElement, integer } from '../ecs';

export const Dust = defineElement({
  tag: 'Dust',
  doc: 'Specks round the camera, which streak past to show its motion. Every level has them.',
  once: true,
  fields: {
    count: integer({
      default: 500,
      min: 0,
      max: 10_000,
      viewOnly: true,
      doc: 'How many there are; 0 for none.',
    }),
    color: color({ default: '#b8cce6', doc: 'Of the specks.' }),
  },
});
