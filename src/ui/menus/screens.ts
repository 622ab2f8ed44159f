/** The menus. Each takes plain data and gives an element for the `MenuStack`. */
import { button, element } from '../dom';
import { formatSigned, formatTime } from '../format';
import { choiceItem, heading, settingItem } from './items';
import type { Choice } from './items';
import type { Setting } from './setting';

export function pauseScreen(
  title: string,
  choices: readonly Choice[],
  settings: readonly Setting[],
): HTMLElement {
  return element(
    'section',
    'screen pause',
    heading('Paused', title),
    element('nav', '', ...choices.map(choiceItem)),
    element('nav', '', ...settings.map(settingItem)),
  );
}

export interface LevelCard {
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

export interface Result {
  readonly levelName: string;
  readonly isWin: boolean;
  readonly reason: string;
  readonly time: number;
  /** The best time before this flight. */
  readonly bestTime?: number;
  readonly isNewBest: boolean;
}

export function resultScreen(result: Result, choices: readonly Choice[]): HTMLElement {
  return element(
    'section',
    result.isWin ? 'screen result win' : 'screen result lose',
    heading(result.levelName, result.isWin ? 'Mission complete' : 'Mission failed'),
    result.reason !== '' && element('p', 'reason', result.reason),
    element('div', 'figures', ...figuresOf(result)),
    element('nav', '', ...choices.map(choiceItem)),
  );
}

function figuresOf({ time, bestTime, isNewBest }: Result): HTMLElement[] {
  const own = figure(isNewBest ? 'New best' : 'Time', formatTime(time));
  own.classList.toggle('record', isNewBest);
  if (bestTime === undefined) return [own];
  if (isNewBest) return [own, figure('Gained', formatSigned(time - bestTime, 2))];
  return [own, figure('Best', formatTime(bestTime))];
}

function figure(caption: string, value: string): HTMLElement {
  return element('p', '', element('span', 'caption', caption), element('strong', '', value));
}
