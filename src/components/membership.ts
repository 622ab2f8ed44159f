import { defineComponent, words } from '../ecs';

/** The named `<Group>`s that an entity stands in. */
export const Membership = defineComponent({
  tag: 'Membership',
  doc: 'The named groups that an entity stands in.',
  authored: false,
  fields: {
    groups: words({ doc: 'Their names.' }),
  },
});
