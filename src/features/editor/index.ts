import { defineFeature } from '../../feature';

/** F1 or `&edit`: the level editor. It needs the dev server, so no built site has it. */
export const editor = defineFeature({
  name: 'editor',
  page: import.meta.hot ? () => import('./page') : undefined,
});
