import { finishToBeat, offerFinish } from '../../page/best-times';
import type { Feature } from '../../page/feature';
import type { Game } from '../../page/game';
import { featureChoices, levelName, levelsChoice, restartChoice } from '../../page/menus';
import { levelHash } from '../../simulation/replay/level-hash';
import { resultScreen } from './result-screen';
import type { Result } from './result-screen';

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
