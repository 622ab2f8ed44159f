import { defineFeature } from '../../feature';

/** Saved games in the browser: autosaves, quick save and load, and files. */
export const saves = defineFeature({
  name: 'saves',
  page: () => import('./page'),
});
