import { defineFeature } from '../../feature';

/** The screen after a win or a loss, and the best times. */
export const results = defineFeature({
  name: 'results',
  page: () => import('./page'),
});
