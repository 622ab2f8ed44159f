import type { Feature } from '../../page/feature';
import type { Game } from '../../page/game';
import { StatsPanel } from './stats-panel';

export default function stats(game: Game): Feature {
  const panel = new StatsPanel();
  game.root.append(panel.element);

  return {
    start({ simulation }) {
      simulation.profiler = (system, run) => panel.time(system.name, run);
    },
    draw: ({ seconds }) =>
      panel.update(seconds, game.clock.isRunning, game.flight.world, game.scene.stats),
    dispose() {
      game.flight.simulation.profiler = (_, run) => run();
      panel.element.remove();
    },
  };
}
