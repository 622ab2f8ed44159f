import type { World } from '../../ecs';
import { physicsCounts } from '../../physics/debug';
import type { Scene } from '../../render/scene';
import { element } from '../../ui/dom';
import './stats.css';

/** Long enough to read a figure, and to average out a browser's coarse clock. */
const REFRESH_SECONDS = 0.5;

type Row = readonly [label: string, value: string];

/** What a tick and a frame cost, and how much is in them. */
export class StatsPanel {
  readonly element = element('section', 'stats panel');

  private readonly timings = new Map<string, { milliseconds: number; runs: number }>();
  private timingRows: Row[] = [];
  private seconds = 0;
  private frames = 0;

  time(system: string, run: () => void): void {
    const began = performance.now();
    run();
    const { milliseconds = 0, runs = 0 } = this.timings.get(system) ?? {};
    this.timings.set(system, {
      milliseconds: milliseconds + performance.now() - began,
      runs: runs + 1,
    });
  }

  update(seconds: number, isRunning: boolean, world: World, drawn: Scene['stats']): void {
    this.seconds += seconds;
    this.frames++;
    if (isRunning && this.seconds < REFRESH_SECONDS && this.element.hasChildNodes()) return;

    // A pause keeps the last timings on show.
    if (isRunning && this.timings.size > 0) this.timingRows = this.describeTimings();
    this.timings.clear();
    this.seconds = this.frames = 0;

    const { bodies, nearPairs, inIslands, contacts } = physicsCounts(world);
    this.element.replaceChildren(
      ...section('Time', this.timingRows),
      ...section(
        'Physics',
        counts({
          Entities: world.entities.count,
          Bodies: bodies,
          'Near pairs': nearPairs,
          'In islands': inIslands,
          Contacts: contacts,
        }),
      ),
      ...section(
        'Drawing',
        counts({ 'Draw calls': drawn.drawCalls, Triangles: drawn.triangles, Points: drawn.points }),
      ),
    );
  }

  private describeTimings(): Row[] {
    const systems = [...this.timings].map(([name, each]) => ({
      name,
      mean: each.milliseconds / each.runs,
    }));
    const total = systems.reduce((sum, { mean }) => sum + mean, 0);
    return [
      ['Frames', `${(this.frames / this.seconds).toFixed(1)} /s`],
      ['Tick', `${total.toFixed(2)} ms`],
      ...systems.map(({ name, mean }): Row => [`· ${name}`, `${mean.toFixed(2)} ms`]),
    ];
  }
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
