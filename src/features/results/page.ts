import { finishToBeat, offerFinish, type Finish } from '../../page/best-times';
import type { Debrief, Feature } from '../../page/feature';
import type { Game } from '../../page/game';
import { featureChoices, levelName, levelsChoice, restartChoice } from '../../page/menus';
import { levelHash } from '../../simulation/replay/recording';
import { element } from '../../ui/dom';
import { formatSigned, formatTime } from '../../ui/format';
import { choiceItem, heading, type Choice } from '../../ui/menus/screens';

/** Long enough to see the last explosion, and to let go of the keys. */
const TICKS_BEFORE_SCREEN = 90;

/** The result screen, and the best times that it keeps. */
export default function results(game: Game): Feature {
  let ending: { result: Result; showAtTick: number } | undefined;

  return {
    start: () => (ending = undefined),
    afterTick() {
      const { outcome, tick } = game.flight.world;
      if (outcome === 'running' || game.playback) return;
      ending ??= { result: settle(game), showAtTick: tick + TICKS_BEFORE_SCREEN };
      if (tick !== ending.showAtTick) return;

      const choices = [restartChoice(game), levelsChoice(game), ...featureChoices(game)];
      game.menus.open(resultScreen(ending.result, choices));
    },
  };
}

function settle(game: Game): Result {
  const { world, level } = game.flight;
  // Any controller may set `world.outcome`, so there need be no debrief.
  const debrief = [...game.features].map((feature) => feature.debrief?.(world)).find(Boolean);
  const { reason, time, splits } = debrief ?? { reason: '', time: world.time, splits: [] };
  const finish = { levelHash: levelHash(level), time, splits: [...splits] };
  const isWin = world.outcome === 'win';
  const best = finishToBeat(level.path, finish.levelHash);
  const isNewBest = isWin && game.isFair && offerFinish(level.path, finish);
  return { levelName: levelName(game), isWin, reason, time, splits, best, isNewBest };
}

interface Result extends Debrief {
  readonly levelName: string;
  readonly isWin: boolean;
  /** The best before this flight. */
  readonly best?: Finish;
  readonly isNewBest: boolean;
}

function resultScreen(result: Result, choices: readonly Choice[]): HTMLElement {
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
