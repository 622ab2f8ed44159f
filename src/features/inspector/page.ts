import type { Edit } from '../../ecs/input';
import type { Feature } from '../../page/feature';
import type { Game } from '../../page/game';
import { checkEdit } from '../../simulation/edit';
import { declarations } from '../../simulation/game-setup';
import { Inspector } from './inspector';

/** A press that travels further is a drag of the camera, not a click. */
const CLICK_PIXELS = 4;

export default function inspector(game: Game): Feature {
  const { clock, canvas, input } = game;
  const panel = new Inspector({ clock, camera: game.scene.camera, declarations, submit, copy });
  const listening = new AbortController();
  let pressedAt = { x: 0, y: 0 };

  function submit(edit: Edit): boolean {
    const refusal = game.playback
      ? 'A replay cannot be edited'
      : checkEdit(game.flight.world, edit);
    if (refusal) game.notify(refusal);
    else game.queueEdit(edit);
    return !refusal;
  }

  async function copy(xml: string): Promise<void> {
    try {
      await navigator.clipboard.writeText(xml);
      game.notify('Copied. Paste it in place of the entity.');
    } catch {
      game.problems.report(
        `The browser refused the clipboard. Copy it from here:\n${xml}`,
        'warning',
      );
    }
  }

  function onClick({ x, y }: MouseEvent): void {
    if (Math.hypot(x - pressedAt.x, y - pressedAt.y) <= CLICK_PIXELS) panel.selectAt(x, y);
  }

  canvas.addEventListener('pointerdown', (event) => (pressedAt = event), {
    signal: listening.signal,
  });
  canvas.addEventListener('pointerup', onClick, { signal: listening.signal });
  input.mouse.captures = false;
  input.mouse.letGo();
  game.root.append(panel.element);

  return {
    start: ({ world, level }) => panel.show(world, level),
    draw: ({ blend }) => panel.draw(blend),
    dispose() {
      listening.abort();
      panel.dispose();
      input.mouse.captures = true;
      // With the controls gone, nothing would show why time stands still or crawls.
      Object.assign(clock, { paused: false, speed: 1 });
    },
  };
}
