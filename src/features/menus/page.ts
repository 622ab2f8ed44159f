import type { Feature } from '../../page/feature';
import type { Game } from '../../page/game';
import { openHelp, openPauseMenu, resume } from '../../page/menus';

/** The keys for pause, help and restart, and the mouse's release while a menu is open. */
export default function menus(game: Game): Feature {
  const { mouse, state } = game.input;
  let wasSteering = false;

  mouse.onLockLost = () => openPauseMenu(game);
  game.menus.onToggle = (isOpen) => {
    state.forgetTaps();
    game.redraw();
    if (isOpen) {
      wasSteering = mouse.isSteering;
      mouse.letGo();
    } else if (wasSteering) {
      mouse.grab();
    }
  };

  function togglePause(): void {
    if (game.clock.paused || game.menus.canGoBack) resume(game);
    else openPauseMenu(game);
  }

  function toggleHelp(): void {
    if (game.menus.top?.matches('.help')) game.menus.back();
    else openHelp(game);
  }

  return {
    keys: [
      { code: 'Escape', label: 'Menu', press: () => openPauseMenu(game) },
      { code: 'KeyP', label: 'Menu', press: togglePause },
      { code: 'PadStart', label: 'Menu', press: togglePause },
      { code: 'KeyH', label: 'Help', press: toggleHelp },
      { code: 'Backspace', label: 'Restart', press: () => void game.levels.restart() },
    ],
  };
}
