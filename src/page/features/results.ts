import type { World } from '../../ecs';
import { levelHash } from '../../simulation/replay/level-hash';
import { finishToBeat, offerFinish } from '../../ui/best-times';
import { resultScreen } from '../../ui/menus/result-screen';
import type { Debrief, Result } from '../../ui/menus/result-screen';
import type { Feature } from '../feature';
import type { Game } from '../game';
import { featureChoices, levelName, levelsChoice, restartChoice } from '../menu-choices';

/** Long enough to see the last explosion, and to let go of the keys. */
const TICKS_BEFORE_SCREEN = 90;

type Explain = (world: World) => Debrief | undefined;

/** A feature that ends flights can say why. Any controller may set `world.outcome`, too. */
const DEBRIEFS = Object.values(
  import.meta.glob<Explain>('../../ui/hud/*/debrief.ts', { eager: true, import: 'default' }),
);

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
  const debrief = DEBRIEFS.map((explain) => explain(world)).find(Boolean);
  const { reason, time, splits } = debrief ?? { reason: '', time: world.time, splits: [] };
  const finish = { levelHash: levelHash(level), time, splits: [...splits] };
  const isWin = world.outcome === 'win';
  const best = finishToBeat(level.path, finish.levelHash);
  const isNewBest = isWin && game.isFair && offerFinish(level.path, finish);
  return { levelName: levelName(game), isWin, reason, time, splits, best, isNewBest };
}
