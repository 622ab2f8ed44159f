import { TICK_SECONDS } from '../../ecs';
import { finishToBeat, offerFinish, type Finish, type Offer } from '../../page/best-times';
import type { Debrief, Feature } from '../../page/feature';
import type { Game } from '../../page/game';
import { ENDINGS, featureChoices, levelName, shownOutcome, waysOn } from '../../page/menus';
import { levelHash } from '../../simulation/level-identity';
import { element } from '../../ui/dom';
import { formatSigned, formatTime } from '../../ui/format';
import { drawNotice } from '../../ui/hud/notice';
import type { HudFrame } from '../../ui/hud/part';
import { choiceItem, heading, type Choice } from '../../ui/menus/screens';
import { COLORS } from '../../ui/theme';

/** Long enough to see the last explosion. */
const TICKS_BEFORE_SCREEN = 90;

/** The result screen, and the best times that it keeps. */
export default function results(game: Game): Feature {
  let result: Result | undefined;
  /** Infinity once the screen has been shown. */
  let showAtTick = Infinity;
  const reopen: Choice = { label: 'Result', choose: () => game.menus.open(takeScreen()) };

  function takeScreen(): HTMLElement {
    showAtTick = Infinity;
    const others = featureChoices(game).filter((choice) => choice !== reopen);
    const { world } = game.confirmed;
    const summaries = [...game.features].flatMap((feature) => feature.summary?.(world) ?? []);
    return resultScreen(result!, summaries, [...waysOn(game), ...others]);
  }

  function drawEnding(frame: HudFrame): void {
    const outcome = shownOutcome(game);
    if (outcome === 'running') return;
    const color = outcome === 'win' ? COLORS.good : COLORS.danger;
    drawNotice(frame, frame.layout.alerts, ENDINGS[outcome], { style: 'message', color });
    if (result && showAtTick === Infinity) {
      drawNotice(frame, frame.layout.alerts, 'The result is in the menu', { style: 'small' });
    }
  }

  return {
    hud: [() => ({ order: 3, draw: drawEnding })],
    get choices() {
      return result ? [reopen] : [];
    },
    start: () => (result = undefined),
    afterJump() {
      if (game.ownsFlight || shownOutcome(game) === 'running') result = undefined;
    },
    afterTick() {
      const { outcome, tick } = game.confirmed.world;
      if (outcome === 'running' || game.playback) return;
      if (!result) {
        result = settle(game);
        showAtTick = tick + TICKS_BEFORE_SCREEN;
      }
      if (tick >= showAtTick) game.menus.interrupt(takeScreen());
    },
  };
}

function settle(game: Game): Result {
  const { world, level } = game.confirmed;
  // Any controller may set `world.outcome`, so there need be no debrief.
  const debrief = [...game.features].map((feature) => feature.debrief?.(world)).find(Boolean);
  const { reason, time, splits } = debrief ?? { reason: '', time: world.time, splits: [] };
  const finish = { levelHash: levelHash(level), time, splits: [...splits] };
  const isWin = shownOutcome(game) === 'win';
  const best = finishToBeat(level.path, finish.levelHash);
  const offer = isWin && game.isFair ? offerFinish(level.path, finish) : undefined;
  return { levelName: levelName(game), isWin, reason, time, splits, best, offer };
}

interface Result extends Debrief {
  readonly levelName: string;
  readonly isWin: boolean;
  /** The best before this flight. */
  readonly best?: Finish;
  /** Left out if the flight could set no record. */
  readonly offer?: Offer;
}

const NOT_SAVED = 'This time could not be saved. The browser’s storage may be full or off.';

function resultScreen(
  result: Result,
  summaries: readonly HTMLElement[],
  choices: readonly Choice[],
): HTMLElement {
  return element(
    'section',
    result.isWin ? 'screen result win' : 'screen result lose',
    heading(result.levelName, result.isWin ? ENDINGS.win : ENDINGS.lose),
    result.reason !== '' && element('p', 'reason', result.reason),
    result.offer === 'refused' && element('p', 'warning', NOT_SAVED),
    element('div', 'figures', ...figuresOf(result), result.splits.length > 0 && splitList(result)),
    ...summaries,
    element('nav', '', ...choices.map(choiceItem)),
  );
}

function figuresOf({ time, best, offer }: Result): HTMLElement[] {
  const isNewBest = offer === 'kept';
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
      element(
        'span',
        split - rival < TICK_SECONDS / 2 ? 'gained' : 'lost',
        formatSigned(split - rival, 2),
      );
    const number = element('span', 'gate', `${gate + 1}`);
    return element('li', '', number, element('time', '', formatTime(split)), gap);
  });
  const list = element('ol', 'splits', ...items);
  list.ariaLabel = 'Splits';
  return list;
}
