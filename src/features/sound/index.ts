import { defineFeature } from '../../feature';

/** Engines, weapons and impacts, with a volume row and a mute key. */
export const sound = defineFeature({
  name: 'sound',
  page: () => import('./page'),
});
