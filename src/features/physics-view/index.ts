import { defineFeature } from '../../feature';

/** F4: draws shapes, contacts and velocities as physics sees them. */
export const physicsView = defineFeature({
  name: 'physicsView',
  page: import.meta.env.TOOLS ? () => import('./page') : undefined,
  toggle: { code: 'F4', label: 'Physics view' },
});
