import type { Feature } from '../../page/feature';
import type { Game } from '../../page/game';
import { physicsCounts } from '../../physics/debug';
import { element } from '../../ui/dom';
import './stats.css';

/** Long enough to read a figure, and to average out a browser's coarse clock. */
const REFRESH_SECONDS = 0.5;

type Row = readonly [label: string, value: string];
type Timings = Map<string, { milliseconds: number; runs: number }>;

/** What a tick and a frame cost, and how much is in them. */
export default function stats(game: Game): Feature {
  const panel = game.panels.add('left', element('section', 'stats panel'));
  const timings: Timings = new Map();
  let timingRows: Row[] = [];
  let seconds = 0;
  let frames = 0;

  return {
    start({ simulation }) {
      simulation.profiler = ({ name }, run) => {
        const began = performance.now();
        run();
        const took = performance.now() - began;
        const { milliseconds = 0, runs = 0 } = timings.get(name) ?? {};
        timings.set(name, { milliseconds: milliseconds + took, runs: runs + 1 });
      };
    },
    draw(frame) {
      const { isRunning } = game.clock;
      seconds += frame.seconds;
      frames++;
      if (isRunning && seconds < REFRESH_SECONDS && panel.hasChildNodes()) return;

      // A pause keeps the last timings on show.
      if (isRunning && timings.size > 0) timingRows = describeTimings(timings, frames / seconds);
      timings.clear();
      seconds = frames = 0;
      panel.replaceChildren(...section('Time', timingRows), ...countSections(game));
    },
    dispose() {
      game.flight.simulation.profiler = (_, run) => run();
      panel.remove();
    },
  };
}

function describeTimings(timings: Timings, frameRate: number): Row[] {
  const systems = [...timings].map(([name, each]) => ({
    name,
    mean: each.milliseconds / each.runs,
  }));
  const total = systems.reduce((sum, { mean }) => sum + mean, 0);
  return [
    ['Frames', `${frameRate.toFixed(1)} /s`],
    ['Tick', `${total.toFixed(2)} ms`],
    ...systems.map(({ name, mean }): Row => [`· ${name}`, `${mean.toFixed(2)} ms`]),
  ];
}

function countSections({ flight: { world }, scene }: Game): HTMLElement[] {
  const { bodies, nearPairs, inIslands, contacts } = physicsCounts(world);
  const { drawCalls, triangles, points } = scene.stats;
  const physics = counts({
    Entities: world.entities.count,
    Bodies: bodies,
    'Near pairs': nearPairs,
    'In islands': inIslands,
    Contacts: contacts,
  });
  const drawing = counts({ 'Draw calls': drawCalls, Triangles: triangles, Points: points });
  return [...section('Physics', physics), ...section('Drawing', drawing)];
}

function counts(byLabel: Record<string, number>): Row[] {
  return Object.entries(byLabel).map(([label, count]) => [label, count.toLocaleString('en')]);
}

function section(title: string, rows: readonly Row[]): HTMLElement[] {
  if (rows.length === 0) return [];
  const cells = rows.flatMap(([label, value]) => [
    element('dt', '', label),
    element('dd', '', value),
  ]);
  return [element('h2', 'caption', title), element('dl', '', ...cells)];
}
