import { defineFeature } from '../../feature';

/** The head-up display, with the parts that other features add to it. */
export const hud = defineFeature({
  name: 'hud',
  page: () => import('./page'),
});
