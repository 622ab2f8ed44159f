import type { Device } from '../../input/devices';
import { helpScreen } from '../../ui/help/help-screen';
import { pauseScreen } from '../../ui/menus/screens';
import type { Feature } from '../feature';
import type { Game } from '../game';
import {
  backChoice,
  featureChoices,
  levelName,
  levelsChoice,
  restartChoice,
} from '../menu-choices';

/** Pause, restart and help. */
export default function menus(game: Game): Feature {
  const { input, clock } = game;
  let help: HTMLElement | undefined;
  let wasSteering = false;

  input.mouse.onLockLost = () => game.menus.isOpen || openPauseMenu();
  game.menus.onToggle = (isOpen) => {
    input.state.forgetTaps();
    if (isOpen) {
      wasSteering = input.mouse.isSteering;
      input.mouse.letGo();
    } else if (wasSteering) {
      input.mouse.grab();
    }
  };

  function openPauseMenu(): void {
    const choices = [
      { label: 'Resume', choose: resume },
      restartChoice(game),
      levelsChoice(game),
      { label: 'Controls', choose: toggleHelp },
      ...featureChoices(game),
    ];
    const settings = [...game.features].flatMap((feature) => feature.settings ?? []);
    game.menus.open(pauseScreen(levelName(game), choices, settings));
  }

  function resume(): void {
    clock.paused = false;
    game.menus.close();
  }

  function togglePause(): void {
    if (clock.paused || game.menus.isOpen) resume();
    else openPauseMenu();
  }

  function toggleHelp(): void {
    if (help && game.menus.top === help) return game.menus.back();
    const devices: Device[] =
      input.device === 'touch' ? ['touch'] : ['keyboard', 'mouse', 'gamepad'];
    help = helpScreen({ Ship: game.actions, Game: game.pageActions }, devices, backChoice(game));
    game.menus.open(help);
  }

  return {
    keys: [
      { code: 'Escape', label: 'Menu', press: openPauseMenu },
      { code: 'KeyP', label: 'Menu', press: togglePause },
      { code: 'PadStart', label: 'Menu', press: togglePause },
      { code: 'KeyH', label: 'Help', press: toggleHelp },
      { code: 'Backspace', label: 'Restart', press: restartChoice(game).choose },
    ],
  };
}
