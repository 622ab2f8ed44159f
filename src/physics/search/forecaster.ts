import { TICK_SECONDS } from '../../ecs';
import { Forecast } from './forecast';
import type { Job } from './job';
import { FORECAST_TICKS } from './predict';
import type { Outlook } from './predict';

/** The next forecast aims to be ready in this many ticks, which leaves some for a growing level. */
const PREPARING_TICKS = FORECAST_TICKS - 4;

/** Keeps one forecast in use while it makes the next, a slice in each tick, so that no tick is long. */
export class Forecaster {
  current = new Forecast();

  private next = new Forecast();
  private job: Job | undefined;
  private slicesDone = 0;
  private slicesPerTick = 0;

  /** Makes `current` true for the outlook's tick. */
  advance(outlook: Outlook): void {
    this.job ??= this.next.prepare(outlook, outlook.tick);
    if (outlook.tick >= this.next.firstTick) {
      this.work(Infinity);
      [this.current, this.next] = [this.next, this.current];
      this.job = this.next.prepare(outlook, outlook.tick + FORECAST_TICKS);
      this.slicesPerTick = Math.ceil(this.slicesDone / PREPARING_TICKS);
      this.slicesDone = 0;
      outlook.bodies.leeway.revokeAll();
    }
    this.current.tree.age = (outlook.tick - this.current.firstTick) * TICK_SECONDS;
  }

  prepareNext(): void {
    this.work(this.slicesPerTick);
  }

  private work(slices: number): void {
    for (let count = 0; count < slices && !this.job!.next().done; count++) this.slicesDone++;
  }
}
