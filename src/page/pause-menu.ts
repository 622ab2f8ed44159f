import type { Device } from '../input/devices';
import { helpScreen } from '../ui/help/help-screen';
import { pauseScreen } from '../ui/menus/screens';
import type { Game } from './game';
import { backChoice, featureChoices, levelName, levelsChoice, restartChoice } from './menu-choices';

export function openPauseMenu(game: Game): void {
  if (game.menus.isOpen) return;
  const choices = [
    { label: 'Resume', choose: () => resume(game) },
    restartChoice(game),
    levelsChoice(game),
    { label: 'Controls', choose: () => openHelp(game) },
    ...featureChoices(game),
  ];
  const settings = [...game.features].flatMap((feature) => feature.settings ?? []);
  game.menus.open(pauseScreen(levelName(game), choices, settings));
}

export function resume(game: Game): void {
  game.clock.paused = false;
  game.menus.close();
}

export function openHelp(game: Game): void {
  const isTouch = game.input.device === 'touch';
  const devices: Device[] = isTouch ? ['touch'] : ['keyboard', 'mouse', 'gamepad'];
  const sections = { Ship: game.actions, Game: game.pageActions };
  game.menus.open(helpScreen(sections, devices, backChoice(game)));
}
