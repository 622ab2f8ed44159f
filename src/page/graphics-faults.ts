/** Tells the player when the GPU fails, so that a blank or broken scene never goes unexplained. */
import { element } from '../ui/dom';
import type { Game } from './game';

const CONTEXT_LOST =
  'The browser has taken the graphics away. The game waits, and goes on when they are back. ' +
  'If they stay away, reload the page.';

export function reportGraphicsFaults(game: Game): void {
  const { scene, canvas, root } = game;
  scene.onFault = (message) => game.problems.report(message);

  const notice = element('p', 'toast panel', CONTEXT_LOST);
  notice.role = 'alert';
  canvas.addEventListener('webglcontextlost', () => root.append(notice));
  canvas.addEventListener('webglcontextrestored', () => {
    notice.remove();
    game.redraw();
  });
}
