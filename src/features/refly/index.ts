import { defineFeature } from '../../feature';

/** F9: saving the level flies the same inputs again, and shows both paths. */
export const refly = defineFeature({
  name: 'refly',
  page: import.meta.env.TOOLS ? () => import('./page') : undefined,
  toggle: { code: 'F9', label: 'Re-fly on save' },
});
