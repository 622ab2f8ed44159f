import { defineFeature } from '../../feature';

/** F3: frame times, the cost of each system, and counts. */
export const stats = defineFeature({
  name: 'stats',
  page: import.meta.env.TOOLS ? () => import('./page') : undefined,
  toggle: { code: 'F3', label: 'Stats' },
});
