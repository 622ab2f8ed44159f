import type { Finish } from '../../page/best-times';
import type { Debrief } from '../../page/feature';
import { element } from '../../ui/dom';
import { formatSigned, formatTime } from '../../ui/format';
import { choiceItem, heading } from '../../ui/menus/items';
import type { Choice } from '../../ui/menus/items';

export interface Result extends Debrief {
  readonly levelName: string;
  readonly isWin: boolean;
  /** The best before this flight. */
  readonly best?: Finish;
  readonly isNewBest: boolean;
}

export function resultScreen(result: Result, choices: readonly Choice[]): HTMLElement {
  return element(
    'section',
    result.isWin ? 'screen result win' : 'screen result lose',
    heading(result.levelName, result.isWin ? 'Mission complete' : 'Mission failed'),
    result.reason !== '' && element('p', 'reason', result.reason),
    element('div', 'figures', ...figuresOf(result), result.splits.length > 0 && splitList(result)),
    element('nav', '', ...choices.map(choiceItem)),
  );
}

function figuresOf({ time, best, isNewBest }: Result): HTMLElement[] {
  const own = figure(isNewBest ? 'New best' : 'Time', formatTime(time));
  own.classList.toggle('record', isNewBest);
  if (!best) return [own];
  if (isNewBest) return [own, figure('Gained', formatSigned(time - best.time, 2))];
  return [own, figure('Best', formatTime(best.time))];
}

function figure(caption: string, value: string): HTMLElement {
  return element('p', '', element('span', 'caption', caption), element('strong', '', value));
}

/** Each gate's number and time, and what was gained or lost there on the best run. */
function splitList({ splits, best }: Result): HTMLElement {
  const items = splits.map((split, gate) => {
    const rival = best?.splits[gate];
    const gap =
      rival !== undefined &&
      element('span', split <= rival ? 'gained' : 'lost', formatSigned(split - rival, 2));
    const number = element('span', 'gate', `${gate + 1}`);
    return element('li', '', number, element('time', '', formatTime(split)), gap);
  });
  const list = element('ol', 'splits', ...items);
  list.ariaLabel = 'Splits';
  return list;
}
