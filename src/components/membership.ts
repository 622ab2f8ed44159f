import { defineComponent, words } from '../ecs';

export const Membership = defineComponent({
  tag: 'Membership',
  doc: 'The named groups that an entity stands in.',
  authored: false,
  fields: {
    groups: words({ doc: 'Their names.' }),
  },
});
