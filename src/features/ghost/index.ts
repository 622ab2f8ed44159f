import { defineFeature } from '../../feature';

/** In a race, the best run flies along. */
export const ghost = defineFeature({
  name: 'ghost',
  page: () => import('./page'),
});
