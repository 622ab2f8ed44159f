/** Tells the player that something did not load, and offers the ways on. */
import { menuScreen, type Choice } from '../ui/menus/screens';
import type { LoadFailure } from './download';
import type { Game } from './game';
import { backChoice, levelsChoices } from './menus';
import { showChoicesOnSplash } from './splash';

export function showFailure(game: Game, { message, cause }: LoadFailure, retry: () => void): void {
  if (cause) console.warn(message, cause);
  if (!game.hasFlight) {
    game.menus.close();
    const tools = game.keys
      .filter(({ isGlobal }) => isGlobal)
      .map(({ label, press }) => ({ label, choose: press }));
    showChoicesOnSplash(message, [
      { label: 'Try again', choose: retry },
      ...tools,
      ...levelsChoices(game),
    ]);
    return;
  }

  const tryAgain: Choice = {
    label: 'Try again',
    choose() {
      game.menus.back();
      retry();
    },
  };
  const choices = [tryAgain, ...levelsChoices(game), backChoice(game)];
  game.menus.open(
    menuScreen({ caption: 'Sorry', title: 'That did not load', text: message, choices }),
  );
}
