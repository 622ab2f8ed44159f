import { color, defineComponent, flag, integer } from '../ecs';

/** Whether an entity is drawn, and in what tint. */
export const Renderable = defineComponent({
  tag: 'Renderable',
  doc: 'How an entity is drawn.',
  authored: false,
  viewOnly: true,
  fields: {
    tint: color({ doc: "Multiplies the colour of the mesh's paint." }),
    visible: flag({ default: true, doc: 'Whether it is drawn.' }),
  },
  state: {
    mesh: integer({ default: 0, doc: "Index into the level's meshes." }),
  },
});
