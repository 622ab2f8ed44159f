/** The frame loop. `simulation/systems.ts` has the order within a tick. */
import type { Game } from './game';

/** A paused picture is drawn when it changes, and this often in case a change went unnoticed. */
const IDLE_MILLISECONDS = 1000;

const CHANGE_EVENTS = ['resize', 'pointerdown', 'pointerup', 'wheel', 'input', 'keydown'];

export function runFrames(game: Game, afterDraw: () => void): void {
  let previousAt = performance.now();
  let drawnAt = previousAt;

  function frame(now: number): void {
    requestAnimationFrame(frame);
    const seconds = Math.max(0, now - previousAt) / 1000;
    previousAt = now;
    if (!game.hasFlight || game.isBusy) return;

    game.input.poll();
    const ticks = game.clock.advance(seconds);
    for (let tick = 0; tick < ticks; tick++) game.tick();
    if (ticks === 0 && canRest(now)) return;
    drawFrame(game, seconds);

    game.isDrawn = true;
    drawnAt = now;
    afterDraw();
  }

  function canRest(now: number): boolean {
    return !game.clock.isRunning && game.isDrawn && now - drawnAt < IDLE_MILLISECONDS;
  }

  for (const type of CHANGE_EVENTS) window.addEventListener(type, () => game.redraw(), true);
  window.addEventListener('pointermove', ({ buttons }) => buttons !== 0 && game.redraw());
  // No frames come while the tab is hidden, and that time is not owed afterwards.
  document.addEventListener('visibilitychange', () => (previousAt = performance.now()));
  requestAnimationFrame(frame);
}

/** The scene, then what the features draw over it. */
function drawFrame({ scene, clock, features, overlay }: Game, seconds: number): void {
  const { blend, isRunning, speed } = clock;
  scene.draw({ blend, seconds: isRunning ? seconds : 0 });
  if (scene.isLost) return;

  const { width, height } = scene.renderer.screen;
  const played = isRunning ? seconds * speed : 0;
  for (const feature of features) feature.draw?.({ blend, seconds, played, width, height });
  scene.renderer.render(overlay, { clear: false });
}
