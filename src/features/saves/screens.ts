/** The list of saved games, and what can be done with one. */
import { pickFile } from '../../page/files';
import type { Game } from '../../page/game';
import { backChoice } from '../../page/menus';
import { button, element } from '../../ui/dom';
import { formatTime } from '../../ui/format';
import { choiceItem, heading, menuScreen, type Choice } from '../../ui/menus/screens';
import { explain, type SaveActions } from './actions';
import './saves.css';
import type { Slot } from './store';

const KINDS = { auto: 'Autosave', quick: 'Quick save' };

export async function openSavedGames(game: Game, actions: SaveActions): Promise<void> {
  const askedFrom = game.menus.top;
  const slots = await actions.list().catch(explain);
  // The player may have clicked twice, or flown on, while the list was on its way.
  if (game.menus.top !== askedFrom) return;

  const screen = element('section', 'screen wide saves', heading('Load or save', 'Saved games'));
  /** After a change: the list again, in place of this one and what is open over it. */
  async function reopen(): Promise<void> {
    while (game.menus.top && game.menus.top !== askedFrom) game.menus.back();
    if (game.menus.top === askedFrom) await openSavedGames(game, actions);
  }

  const saving: Choice[] = [
    { label: 'Quick save', choose: () => void actions.quickSave().then(reopen) },
    { label: 'Export', choose: () => void actions.export() },
  ];
  const choices = [
    ...(actions.canSave ? saving : []),
    { label: 'Import', choose: () => pickFile(game) },
    backChoice(game),
  ];
  const card = (slot: Slot): HTMLElement =>
    slotCard(slot, () => game.menus.open(slotScreen(game, actions, slot, reopen)));
  screen.append(
    element('nav', 'actions', ...choices.map(choiceItem)),
    typeof slots === 'string' || slots.length === 0
      ? element('p', '', typeof slots === 'string' ? slots : 'Nothing has been saved yet.')
      : element('nav', 'cards', ...slots.map(card)),
  );
  game.menus.open(screen);
}

function slotCard(slot: Slot, choose: () => void): HTMLElement {
  return button(
    'item card',
    choose,
    element('strong', '', slot.levelName),
    element('time', '', formatTime(slot.seconds, 1)),
    element('span', '', describe(slot)),
  );
}

function describe({ kind, savedAt }: Slot): string {
  const when = new Date(savedAt).toLocaleString([], { dateStyle: 'medium', timeStyle: 'short' });
  return `${KINDS[kind]} · ${when}`;
}

function slotScreen(
  game: Game,
  actions: SaveActions,
  slot: Slot,
  onDelete: () => void,
): HTMLElement {
  const caption = describe(slot);
  function confirmDelete(): void {
    const remove = { label: 'Delete', choose: () => void actions.remove(slot).then(onDelete) };
    const choices = [backChoice(game), remove];
    game.menus.open(menuScreen({ caption, title: 'Delete it for good?', choices }));
  }

  const choices = [
    { label: 'Load', choose: () => void actions.load(() => slot) },
    { label: 'Export', choose: () => void actions.export(slot) },
    { label: 'Delete', choose: confirmDelete },
    backChoice(game),
  ];
  return menuScreen({ caption, title: slot.levelName, choices });
}
