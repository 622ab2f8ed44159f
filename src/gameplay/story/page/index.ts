import type { Feature } from '../../../page/feature';
import type { Game } from '../../../page/game';
import { gaugeHud } from './gauges';
import { MenuPresenter } from './menu-presenter';

/** Shows a level's gauges and menus. The feature `sound` plays its music. */
export default function storyPage(game: Game): Feature {
  const menus = new MenuPresenter(game);
  return {
    hud: [gaugeHud],
    start: () => menus.hide(),
    draw: () => menus.update(),
  };
}
