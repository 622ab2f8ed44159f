/** The page's entry point. */

import { readAddress } from './page/address';
import { takeDroppedFiles } from './page/files';
import { runFrames } from './page/frame';
import { Game } from './page/game';
import { reportGraphicsFaults } from './page/graphics-faults';
import { HotSwap } from './page/hot-swap';
import { CODE_CHANGED, LEVEL_CHANGED, type CodeChange } from './page/level-addresses';
import { loadFeatures } from './page/load-features';
import { showOnSplash, splash, takeOverSplash } from './page/splash';
import { Scene } from './render/scene';
import { game as definition } from './simulation/game-setup';
import type { Report } from './simulation/report';
import { learnKeyboardLayout } from './ui/help/control-names';
import { FONT } from './ui/theme';

declare global {
  interface Window {
    /** For tests and the console. It exists once the first frame is drawn. */
    driftwing?: { report(): Report; game: Game };
  }
}

const canvas = document.querySelector<HTMLCanvasElement>('#scene')!;
const root = document.querySelector<HTMLElement>('#interface')!;

async function main(): Promise<void> {
  const game = new Game(new Scene(canvas, { quality: readAddress().quality }), canvas, root);
  reportGraphicsFaults(game);
  await loadFeatures(game, definition.features);
  takeDroppedFiles(game);

  // After an error outside a controller the world may be half updated, so it stops.
  window.addEventListener('error', ({ error, message }) => {
    game.clock.paused = true;
    void game.reportError(error ?? message);
  });
  window.addEventListener('unhandledrejection', ({ reason }) => void game.reportError(reason));

  // The HUD paints its text once, so the font must be there first.
  await Promise.allSettled([document.fonts.load(`1em "${FONT}"`), learnKeyboardLayout()]);
  takeOverSplash();
  const report = (): Report => game.takeover?.report?.() ?? game.confirmed.report();
  runFrames(game, () => {
    splash.remove();
    window.driftwing ??= { report, game };
  });
  if (import.meta.hot) {
    game.levels.hotSwap = new HotSwap(game);
    import.meta.hot.on(LEVEL_CHANGED, (ids: string[]) => {
      void game.levels.noteSave(ids.filter((id) => !game.levels.edited.has(id)));
    });
    import.meta.hot.on(CODE_CHANGED, (change?: CodeChange) => void game.levels.noteCode(change));
  }
  for (const feature of game.features) if (await feature.openFirst?.()) return;
  await game.levels.reload();
}

main().catch(showOnSplash);
