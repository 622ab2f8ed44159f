import { StatsPanel } from '../../ui/tools/stats-panel';
import type { Feature } from '../feature';
import type { Game } from '../game';

export default function stats(game: Game): Feature {
  const panel = new StatsPanel();
  game.root.append(panel.element);

  return {
    start({ simulation }) {
      simulation.probe = (system, run) => panel.time(system.name, run);
    },
    draw: ({ seconds }) =>
      panel.update(seconds, game.clock.isRunning, game.flight.world, game.scene.stats),
    dispose() {
      game.flight.simulation.probe = (_, run) => run();
      panel.element.remove();
    },
  };
}
