import { defineFeature } from '../../feature';

/** The level's controls, listed in a corner until the player has used them. */
export const hints = defineFeature({
  name: 'hints',
  page: () => import('./page'),
});
