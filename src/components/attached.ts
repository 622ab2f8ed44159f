import { defineComponent, entity, rotation, vector } from '../ecs';

export const Attached = defineComponent({
  tag: 'Attached',
  doc: 'Makes an entity ride on a parent, and go when the parent does. A level nests the one in the other.',
  authored: false,
  fields: {
    parent: entity({ doc: 'The entity that carries it.' }),
    position: vector({ unit: 'm', doc: "In the parent's axes." }),
    rotation: rotation({ doc: "In the parent's axes." }),
  },
});
