import { defineFeature } from '../../feature';

/** The keys for the pause menu, help and restarting. */
export const menus = defineFeature({
  name: 'menus',
  page: () => import('./page'),
});
