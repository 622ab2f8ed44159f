import { defineFeature } from '../../feature';

/** Switching views and ships, and dragging the orbit view. */
export const cameraControls = defineFeature({
  name: 'cameraControls',
  page: () => import('./page'),
});
