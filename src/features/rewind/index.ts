import { defineFeature } from '../../feature';

/** Going back through the last minute of a flight. */
export const rewind = defineFeature({
  name: 'rewind',
  page: () => import('./page'),
});
