import { defineFeature } from '../../feature';

/** F2: shows every entity's components, and edits them in flight. */
export const inspector = defineFeature({
  name: 'inspector',
  page: () => import('./page'),
  toggle: { code: 'F2', label: 'Inspector' },
});
