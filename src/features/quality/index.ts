import { defineFeature } from '../../feature';

/** The menu row that sets the graphics quality. */
export const quality = defineFeature({
  name: 'quality',
  page: () => import('./page'),
});
