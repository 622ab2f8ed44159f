import { TOUCH_CONTROLS } from '../../ecs/controls';
import type { Feature } from '../../page/feature';
import type { Game } from '../../page/game';
import { openPauseMenu } from '../../page/menus';
import { button, element } from '../../ui/dom';
import type { Action } from '../../ui/help/actions';
import { touchControls } from './touch-controls';

/** On-screen controls, while the player is using a touch screen. */
export default function touch(game: Game): Feature {
  const { state } = game.input;
  const layer = game.root.appendChild(element('div', 'touch'));
  const menu = button('menu', () => openPauseMenu(game));
  menu.ariaLabel = 'Menu';
  layer.hidden = true;
  let shownActions: readonly Action[] | undefined;

  function show(actions: readonly Action[]): void {
    // A finger on a control that is replaced would never be seen to lift.
    for (const control of TOUCH_CONTROLS) state.set(control, 0);
    layer.replaceChildren(menu, ...touchControls(actions, state));
    shownActions = actions;
  }

  return {
    draw() {
      if (shownActions !== game.actions) show(game.actions);
      layer.hidden = game.input.device !== 'touch';
    },
  };
}
