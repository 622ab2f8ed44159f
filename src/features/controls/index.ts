import { defineFeature } from '../../feature';

/** The screen on which players rebind controls and set up joysticks. The browser remembers both. */
export const controls = defineFeature({
  name: 'controls',
  page: () => import('./page'),
});
