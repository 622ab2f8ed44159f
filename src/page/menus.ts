import type { Outcome } from '../ecs/world';
import { LevelSettings } from '../elements/level';
import { outcomeFor } from '../gameplay/ending';
import type { Device } from '../input/devices';
import { game as definition } from '../simulation/game-setup';
import { button, element } from '../ui/dom';
import { formatTime } from '../ui/format';
import { helpScreen } from '../ui/help/help-screen';
import { heading, menuScreen, wideScreen, type Choice, type Setting } from '../ui/menus/screens';
import { bestFinish } from './best-times';
import type { Game } from './game';
import { listLevels, type LevelEntry } from './level-library';

export const ENDINGS = { win: 'Mission complete', lose: 'Mission failed' };

/** Does nothing if a menu is open already, other than a pinned one. */
export function openPauseMenu(game: Game): void {
  if (game.menus.canGoBack) return;
  const choices = [
    { label: 'Resume', choose: () => resume(game) },
    ...waysOn(game),
    { label: 'Help', choose: () => openHelp(game) },
    ...featureChoices(game),
  ];
  const settings = featureSettings(game);
  const outcome = shownOutcome(game);
  const waiting = game.driver ? 'The flight goes on' : 'Paused';
  const caption = outcome === 'running' ? waiting : ENDINGS[outcome];
  game.menus.open(menuScreen({ caption, title: levelName(game), choices, settings }));
}

/** How the level stands for certain, for the seat that is watched. */
export function shownOutcome({ confirmed, scene }: Game): Outcome {
  return outcomeFor(confirmed.world, scene.camera.seat);
}

/** The buttons that lead away from the flight as it is. */
export function waysOn(game: Game): readonly Choice[] {
  return (
    game.driver?.choices ?? [...game.levels.choices, restartChoice(game), ...levelsChoices(game)]
  );
}

export function resume(game: Game): void {
  game.clock.paused = false;
  game.menus.close();
}

export function openHelp(game: Game): void {
  const isTouch = game.input.device === 'touch';
  const devices: Device[] = isTouch ? ['touch'] : ['keyboard', 'mouse', 'gamepad', 'joystick'];
  const sections = { Ship: game.actions, Game: game.pageActions };
  game.menus.open(helpScreen(sections, devices, backChoice(game)));
}

/** What menus call the running level. */
export function levelName({ flight }: Game): string {
  return flight.world.setting(LevelSettings).name || flight.level.path.split('/').at(-1)!;
}

/** A button that closes the top menu. */
export function backChoice(game: Game): Choice {
  return { label: 'Back', choose: () => game.menus.back() };
}

/** A button that starts the level again. */
export function restartChoice(game: Game): Choice {
  return { label: 'Restart', choose: () => void game.levels.restart() };
}

/** A button that opens the list of levels. */
export function levelsChoice(game: Game): Choice {
  return { label: 'Levels', choose: () => void openLevelMenu(game) };
}

/** The same, unless the game offers no levels. */
export function levelsChoices(game: Game): Choice[] {
  return definition.levels?.length === 0 ? [] : [levelsChoice(game)];
}

/** What other features add, such as saving a replay. */
export function featureChoices(game: Game): Choice[] {
  return [...game.features].flatMap((feature) => feature.choices ?? []);
}

export function featureSettings(game: Game): Setting[] {
  return [...game.features].flatMap((feature) => feature.settings ?? []);
}

async function openLevelMenu(game: Game): Promise<void> {
  const askedFrom = game.menus.top;
  const { levels, menu } = await listLevels();
  // The player may have clicked twice, or flown on, while the list was on its way.
  if (game.menus.top !== askedFrom) return;

  const offered = menu.map((id) => levels.find((level) => level.id === id)!);
  const cards = element('nav', 'cards', ...offered.map((level) => levelCard(game, level)));
  game.menus.open(wideScreen(heading('Choose a flight', 'Levels'), cards, backChoice(game)));
}

function levelCard(game: Game, { id, path, name, description }: LevelEntry): HTMLElement {
  const best = bestFinish(path);
  return button(
    game.hasFlight && path === game.flight.level.path ? 'item card current' : 'item card',
    () => void game.levels.open(id),
    element('strong', '', name || id),
    best && element('time', '', `Best ${formatTime(best.time)}`),
    element('span', '', description),
  );
}
