import { defineFeature } from '../../feature';

/** F2: shows every entity's components, and edits them while the game runs. */
export const inspector = defineFeature({
  name: 'inspector',
  page: import.meta.env.TOOLS ? () => import('./page') : undefined,
  toggle: { code: 'F2', label: 'Inspector' },
});
