import { defineFeature } from '../../feature';
import { Contest, ScoreAction } from './contest';
import { countKills, Scoreboard } from './scoreboard';

/** `<Scoreboard>`, `<Score>` and `<Contest>`, and the table of scores on the page. List it after `combat`. */
export const scores = defineFeature({
  name: 'scores',
  declarations: [Scoreboard, ScoreAction, Contest],
  systems: [{ name: 'scores', update: countKills }],
  page: () => import('./page'),
});
