import { NO_INPUT } from '../../ecs/input';
import { Clock } from '../../page/clock';
import type { Game } from '../../page/game';

/** Half turns of the camera in a second: it swings to and fro, so the scene stays as it was framed. */
const SWAY = 0.004;
const SWAY_SECONDS = 90;

/**
 * Moves the scene behind the title, while the game's own clock is stopped. Features hear of none of
 * these ticks, so nothing is won, saved or recorded. Gives a function that stops it.
 */
export function animateBackdrop(game: Game, isLive: boolean): () => void {
  const { scene, flight } = game;
  const { camera } = scene;
  const clock = new Clock(() => !isLive);
  let previousAt: number | undefined;
  let age = 0;
  camera.mode = 'orbit';

  let request = requestAnimationFrame(function onFrame(now) {
    request = requestAnimationFrame(onFrame);
    const seconds = (now - (previousAt ?? now)) / 1000;
    previousAt = now;
    if (game.isBusy || camera.isSteady) return;

    for (let due = clock.advance(seconds); due > 0; due--) scene.afterTick(flight.tick(NO_INPUT));
    game.clock.blend = clock.blend;
    // A hidden tab has no frames, and the camera is not to jump on its return.
    const step = Math.min(seconds, 0.1);
    age += step;
    camera.orbitBy(SWAY * Math.cos((2 * Math.PI * age) / SWAY_SECONDS) * step * camera.height, 0);
    game.redraw();
  });
  return () => cancelAnimationFrame(request);
}
