/** Tells the player that something did not load, and offers the ways on. */
import { element } from '../ui/dom';
import { menuScreen, type Choice } from '../ui/menus/screens';
import type { LoadFailure } from './download';
import type { Game } from './game';
import { backChoice, levelsChoice } from './menus';
import { showChoicesOnSplash } from './splash';

export function showFailure(game: Game, { message, cause }: LoadFailure, retry: () => void): void {
  if (cause) console.warn(message, cause);
  if (!game.hasFlight) {
    game.menus.close();
    showChoicesOnSplash(message, [{ label: 'Try again', choose: retry }, levelsChoice(game)]);
    return;
  }

  const tryAgain: Choice = {
    label: 'Try again',
    choose() {
      game.menus.back();
      retry();
    },
  };
  const choices = [tryAgain, levelsChoice(game), backChoice(game)];
  const screen = menuScreen({ caption: 'Sorry', title: 'That did not load', choices });
  screen.querySelector('header')!.after(element('p', '', message));
  game.menus.open(screen);
}
