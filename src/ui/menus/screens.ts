/** The pause and level menus. Each takes plain data and gives an element for the `MenuStack`. */
import { button, element } from '../dom';
import { formatTime } from '../format';
import { choiceItem, heading, settingItem } from './items';
import type { Choice, Setting } from './items';

/** What a menu shows. */
export interface Menu {
  /** Small words above the title. */
  readonly caption: string;
  readonly title: string;
  readonly choices: readonly Choice[];
  readonly settings?: readonly Setting[];
}

/** A menu in the style of the pause menu, for `game.menus.open`. */
export function menuScreen({ caption, title, choices, settings = [] }: Menu): HTMLElement {
  return element(
    'section',
    'screen pause',
    heading(caption, title),
    element('nav', '', ...choices.map(choiceItem)),
    settings.length > 0 && element('nav', '', ...settings.map(settingItem)),
  );
}

interface LevelCard {
  readonly name: string;
  readonly description: string;
  readonly bestTime?: number;
  readonly isCurrent: boolean;
  choose(): void;
}

export function levelScreen(levels: readonly LevelCard[], back: Choice): HTMLElement {
  return element(
    'section',
    'screen wide',
    heading('Choose a flight', 'Levels'),
    element('nav', 'cards', ...levels.map(levelCard)),
    element('nav', '', choiceItem(back)),
  );
}

function levelCard({ name, description, bestTime, isCurrent, choose }: LevelCard): HTMLElement {
  return button(
    isCurrent ? 'item card current' : 'item card',
    choose,
    element('strong', '', name),
    bestTime !== undefined && element('time', '', `Best ${formatTime(bestTime)}`),
    element('span', '', description),
  );
}
