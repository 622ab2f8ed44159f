import { color, defineComponent, number, text, vector } from '../ecs';

/** A line of text that the HUD shows at an entity. */
export const Label = defineComponent({
  tag: 'Label',
  doc: 'Shows a line of text at an entity.',
  viewOnly: true,
  fields: {
    text: text({ doc: 'What it says.' }),
    offset: vector({ unit: 'm', doc: "From the entity's position, in world axes." }),
    color: color({ doc: 'Of the text.' }),
    range: number({ default: 1000, above: 0, unit: 'm', doc: 'It fades out at this distance.' }),
  },
});
