import { defineElement, file } from '../../ecs';

export const Include = defineElement({
  tag: 'Include',
  doc: 'Adds the children of another level file. A file that is included twice counts once.',
  fields: {
    file: file({ doc: 'Its path, relative to this file.' }),
  },
});
