import type { Level } from '../../level/level';
import { readAddress, writeLevelToAddress } from '../../page/address';
import type { Feature } from '../../page/feature';
import type { Game } from '../../page/game';
import { listLevels } from '../../page/level-library';
import { backChoice, featureChoices, featureSettings, levelName } from '../../page/menus';
import { levelsChoice } from '../../page/menus';
import { Flight } from '../../simulation/flight';
import { game as definition } from '../../simulation/game-setup';
import type { Save } from '../../simulation/saves/save';
import { element } from '../../ui/dom';
import { choiceItem, menuScreen, type Choice } from '../../ui/menus/screens';
import type { TitleOptions } from '.';
import { animateBackdrop } from './backdrop';
import './title.css';

/** The flight that the player left for the title, which may be newer than any saved game. */
interface LeftFlight {
  readonly name: string;
  readonly level: Level;
  readonly save: Save;
}

export default function titlePage(game: Game, options: TitleOptions): Feature {
  const title = options.title ?? definition.title;
  const first = options.start ?? definition.start;
  let screen: HTMLElement | undefined;
  let stopBackdrop: (() => void) | undefined;
  let left: LeftFlight | undefined;
  let choices: Choice[] = [];

  function open(): Promise<void> {
    return game.levels.openNamed({ path: pathOf(options.scene ?? first) }, async (scene) => {
      const { flight, ownsFlight, arrival } = game;
      if (flight && ownsFlight && arrival !== 'title' && flight.world.outcome === 'running') {
        left = { name: levelName(game), level: flight.level, save: flight.save() };
      }
      choices = await listChoices();
      await game.levels.fly(new Flight(scene), 'title');
      writeLevelToAddress();
    });
  }

  async function listChoices(): Promise<Choice[]> {
    const { saves } = game;
    const [newest, { menu }] = await Promise.all([saves?.latest(), listLevels()]);
    const latest = !options.onlyInMenuAs || newest?.isCampaign ? newest : undefined;
    // With no storage, or no feature that saves, it is all that there is to go on from.
    const continuesLeft = left && !latest && !options.onlyInMenuAs;
    const offersLeft = !continuesLeft && left?.name !== latest?.levelName;
    const hasProgress = latest !== undefined || !!continuesLeft;
    const savedGame = latest && {
      label: 'Continue',
      detail: `${latest.levelName} · ${formatDate(latest.savedAt)}`,
      choose: () => void saves!.continue(),
    };
    return [
      continuesLeft ? leftChoice('Continue', left!) : savedGame,
      { label: 'New game', choose: hasProgress ? () => confirmNewGame(!!latest) : newGame },
      latest && { label: 'Saved games', choose: () => void saves!.browse() },
      menu.length > 1 && levelsChoice(game),
      { label: 'Settings', choose: openSettings },
      offersLeft && left && leftChoice('Back', left),
    ].filter((choice) => !!choice);
  }

  function leftChoice(label: string, { name, level, save }: LeftFlight): Choice {
    const resume = (loaded: Level): Promise<void> =>
      game.levels.fly(new Flight(loaded, { save }), 'loaded');
    return { label, detail: name, choose: () => void game.levels.openNamed(level, resume) };
  }

  async function newGame(): Promise<void> {
    const { levels } = await listLevels();
    await game.levels.newGame(levels.find(({ path }) => path === pathOf(first))?.id);
  }

  function confirmNewGame(hasSaves: boolean): void {
    const text = hasSaves
      ? 'Continue will follow the new game. The one that you have now stays under Saved games.'
      : 'The game that you are playing will be lost.';
    const start = { label: 'Start a new game', choose: newGame };
    const choices = [backChoice(game), start];
    game.menus.open(menuScreen({ caption: title, title: 'Start again?', text, choices }));
  }

  function openSettings(): void {
    const choices = [...featureChoices(game).filter((each) => each.isSetting), backChoice(game)];
    const settings = featureSettings(game);
    game.menus.open(menuScreen({ caption: title, title: 'Settings', choices, settings }));
  }

  return {
    choices: [{ label: options.onlyInMenuAs ?? 'Title screen', choose: () => void open() }],
    async openFirst() {
      // `play FILE` names a level, as an address does.
      const isNamed = readAddress().level || (await isStartReplaced());
      if (isNamed || options.onlyInMenuAs) return false;
      await open();
      return true;
    },
    suspend: () => stopBackdrop?.(),
    start() {
      stopBackdrop?.();
      if (screen) game.menus.unpin(screen);
      if (game.arrival !== 'title') {
        left = screen = stopBackdrop = undefined;
        return;
      }
      stopBackdrop = animateBackdrop(game, options.scene !== undefined);
      screen = titleScreen(title, options.tagline, choices);
      game.menus.pin(screen);
    },
  };
}

function titleScreen(title: string, tagline = '', choices: readonly Choice[]): HTMLElement {
  return element(
    'section',
    'screen title',
    element('header', '', element('h1', '', title), tagline !== '' && element('p', '', tagline)),
    element('nav', '', ...choices.map(choiceItem)),
  );
}

/** If the list does not come, opening the title will say so. */
function isStartReplaced(): Promise<boolean> {
  return listLevels().then(
    ({ start }) => start !== definition.start,
    () => false,
  );
}

function pathOf(name: string): string {
  return `levels/${name}.xml`;
}

function formatDate(milliseconds: number): string {
  return new Date(milliseconds).toLocaleString([], { dateStyle: 'medium', timeStyle: 'short' });
}
