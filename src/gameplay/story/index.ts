import { defineFeature } from '../../feature';
import { Speaker } from '../speaker';
import { Music, Play } from './audio';
import { Gauge } from './gauge';
import { chooseByAutopilot, Item, Menu, openMenus } from './menu';

/** What makes a game of levels: `<Gauge>`, `<Speaker>`, `<Menu>`, `<Music>` and `<Play>`. */
export const story = defineFeature({
  name: 'story',
  declarations: [Gauge, Speaker, Menu, Item, Music, Play],
  systems: [{ name: 'story', engageAutopilot: chooseByAutopilot, unfinished: openMenus }],
  page: () => import('./page'),
});
