import { defineFeature } from '../../feature';

/** Saving a flight to a file, and playing one back. */
export const replay = defineFeature({
  name: 'replay',
  page: () => import('./page'),
});
