import { defineFeature } from '../../feature';

/** Flames, trails, explosions, bolts, billboards and dust. */
export const effects = defineFeature({
  name: 'effects',
  page: () => import('./page'),
});
