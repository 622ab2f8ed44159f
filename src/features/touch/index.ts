import { defineFeature } from '../../feature';

/** On-screen sticks and buttons for a touch screen. */
export const touch = defineFeature({
  name: 'touch',
  page: () => import('./page'),
});
