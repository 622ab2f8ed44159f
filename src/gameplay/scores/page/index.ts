/** The scoreboard: its top on the HUD, and the whole of it in the menu and on the result screen. */
import type { World } from '../../../ecs';
import type { Feature } from '../../../page/feature';
import type { Game } from '../../../page/game';
import { backChoice, levelName } from '../../../page/menus';
import { element } from '../../../ui/dom';
import { choiceItem, heading, type Choice } from '../../../ui/menus/screens';
import { Scoreboard } from '../scoreboard';
import { scoresHud } from './hud';
import { scoreTable } from './table';

export default function scoresPage(game: Game): Feature {
  /** The table on a screen that is open, since a shared flight goes on behind it. */
  let refresh: (() => void) | undefined;

  function summary(world: World): HTMLElement | undefined {
    if (world.elements(Scoreboard).length === 0) return undefined;
    return scoreTable(world, game.scene.camera.seat);
  }

  function open(): void {
    const holder = element('div', '');
    const back = element('nav', '', choiceItem(backChoice(game)));
    const screen = element(
      'section',
      'screen result',
      heading(levelName(game), 'Scores'),
      holder,
      back,
    );
    refresh = () => {
      const table = game.menus.top === screen && summary(game.confirmed.world);
      if (table && !table.isEqualNode(holder.firstChild)) holder.replaceChildren(table);
    };
    game.menus.open(screen);
    refresh();
  }

  const choice: Choice = { label: 'Scores', choose: open };

  return {
    hud: [() => scoresHud(game)],
    get choices() {
      const world = game.hasFlight ? game.confirmed.world : undefined;
      return world?.outcome === 'running' && world.elements(Scoreboard).length > 0 ? [choice] : [];
    },
    summary,
    draw: () => refresh?.(),
  };
}
