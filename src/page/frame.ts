/** The frame loop. `simulation/game-setup.ts` has the order within a tick. */
import type { Game } from './game';
import { runWarpTicks } from './warp';

/** A paused scene is drawn when it changes, and this often in case a change went unnoticed. */
const IDLE_MILLISECONDS = 1000;

const CHANGE_EVENTS = ['resize', 'pointerdown', 'pointerup', 'click', 'wheel', 'input', 'keydown'];

function runFrame(game: Game, seconds: number): void {
  game.input.poll();
  game.menus.update(seconds, (control) => game.input.state.isHeld(control));
  if (game.driver) game.clock.blend = game.driver.advance();
  else runDueTicks(game, seconds);
  render(game, seconds);
  if (!game.takeover) game.levels.followExit();
}

/** Each is physics, then controllers, then features. */
function runDueTicks(game: Game, seconds: number): void {
  const ticks = game.clock.advance(seconds);
  for (let tick = 0; tick < ticks; tick++) game.tick();
  runWarpTicks(game.clock, ticks, () => game.tick());
}

/** The scene, then what the features draw over it. */
function render(game: Game, seconds: number): void {
  const { scene, features, overlay, takeover } = game;
  const { blend, isRunning } = game.clock;
  if (scene.isLost || (game.isDrawn && !isRunning)) return;

  scene.draw({ blend, seconds: isRunning ? seconds : 0 });
  const { width, height } = scene.renderer.screen;
  // What draws may ask for another frame.
  game.isDrawn = true;
  if (takeover) return takeover.draw({ blend, seconds, width, height });
  for (const feature of features) feature.draw?.({ blend, seconds, width, height });
  scene.renderer.render(overlay, { clear: false });
}

export function runFrames(game: Game, afterFrame: () => void): void {
  let previousAt = performance.now();

  requestAnimationFrame(function onFrame(now) {
    requestAnimationFrame(onFrame);
    const seconds = Math.max(0, now - previousAt) / 1000;
    previousAt = now;
    if (!(game.hasFlight || game.takeover) || game.isBusy) return;
    runFrame(game, seconds);
    afterFrame();
  });

  // No frames come while the tab is hidden, and that time is not owed afterwards.
  document.addEventListener('visibilitychange', () => (previousAt = performance.now()));

  for (const type of CHANGE_EVENTS) window.addEventListener(type, () => game.redraw(), true);
  window.addEventListener('pointermove', ({ buttons }) => buttons !== 0 && game.redraw());
  window.setInterval(() => game.redraw(), IDLE_MILLISECONDS);
}
