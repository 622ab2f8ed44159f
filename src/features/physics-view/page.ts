import type { Feature } from '../../page/feature';
import type { Game } from '../../page/game';
import { PhysicsView } from './physics-view';

export default function physicsView(game: Game): Feature {
  let view: PhysicsView | undefined;

  return {
    start({ world }) {
      view?.element.remove();
      view = new PhysicsView(world, game.scene.camera);
      game.root.prepend(view.element);
    },
    afterTick: (events) => view?.afterTick(events),
    draw: (frame) => view?.draw(frame),
    dispose: () => view?.element.remove(),
  };
}
