import { defineFeature } from '../../feature';
import { Navigation } from './settings';

/** The altimeter and the fuel gauge, and where a level orbits, the predicted path, map and time warp. */
export const navigation = defineFeature({
  name: 'navigation',
  declarations: [Navigation],
  page: () => import('./page'),
});
