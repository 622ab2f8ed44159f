/** When predictions are made, and how long each lasts. */
import { TICK_SECONDS } from '../../ecs';
import type { Job } from '../geometry/bvh';
import { Prediction, type Source } from './prediction';

/** The longest span. Longer saves building, but lets more bodies leave their paths. Measured on the belt. */
export const PREDICTION_TICKS = 240;
const LEAST_TICKS = PREDICTION_TICKS / 8;

/**
 * In misses for each body over a span, a miss being one body off its prediction for one tick. That
 * costs about as much as predicting three. Half the span has about half the misses in a tick, or fewer.
 */
const MANY_MISSES = 1.5;
const FEW_MISSES = 0.4;

/** The next prediction aims to be ready this many ticks early, to leave some for a growing level. */
const SPARE_TICKS = 4;

/**
 * Keeps one prediction in use while it makes the next, a slice a tick, so that none is long. Spans
 * get shorter while bodies keep leaving their paths, as under thrust, and longer again after that.
 */
export class Predictor {
  current = new Prediction();

  private next = new Prediction();
  private job: Job | undefined;
  private slicesDone = 0;
  /** How many slices the current prediction took. */
  private slicesNeeded = 0;
  private slicesPerTick = 0;
  /** For each body, since the current prediction came into use. */
  private misses = 0;
  /** A rollback flies the same ticks many times, and their misses count once. */
  private countedTick = 0;

  /** Makes `current` true for the source's tick. Gives true if it is a new one. */
  advance(source: Source): boolean {
    if (!this.job) this.plan(source, source.tick, PREDICTION_TICKS);
    const isDue = source.tick >= this.next.firstTick;
    if (isDue) this.changeOver(source);
    this.current.bvh.age = (source.tick - this.current.firstTick) * TICK_SECONDS;
    return isDue;
  }

  /** Does this tick's share of the work. `missed` is the share of the bodies that have moved. */
  prepareNext(source: Source, missed: number): void {
    if (source.tick > this.countedTick) this.misses += missed;
    this.countedTick = Math.max(this.countedTick, source.tick);
    if (this.misses > MANY_MISSES && !this.isCutShort) this.cutShort(source);
    this.work(this.slicesPerTick);
  }

  /** Each body is checked against its prediction, so that serves in any tick of its span. */
  jumpTo(tick: number): void {
    const { firstTick } = this.current;
    if (tick >= firstTick && tick <= this.next.firstTick) this.current.rewind();
    else this.job = undefined;
  }

  private get isCutShort(): boolean {
    return this.next.firstTick < this.current.firstTick + this.current.ticks;
  }

  /** Plans a span that is no longer than these misses took to come, as they may in a crowd. */
  private cutShort(source: Source): void {
    const { current, next } = this;
    let shorter = current.ticks / 2;
    while (shorter > source.tick - current.firstTick && shorter > LEAST_TICKS) shorter /= 2;
    if (shorter >= LEAST_TICKS && source.tick + shorter < next.firstTick)
      this.plan(source, source.tick + shorter, shorter);
  }

  private changeOver(source: Source): void {
    this.work(Infinity);
    const ticks = this.spanAfterNext(source);
    [this.current, this.next] = [this.next, this.current];
    this.slicesNeeded = this.slicesDone;
    this.misses = this.countedTick = 0;
    this.plan(source, source.tick + this.current.ticks, ticks);
  }

  /** A change of span is judged only once it has been tried. */
  private spanAfterNext({ bodies }: Source): number {
    const { ticks, sharpBends } = this.next;
    if (ticks !== this.current.ticks) return ticks;
    if (this.misses > MANY_MISSES) return Math.max(ticks / 2, LEAST_TICKS);

    // A body that a longer span left out would miss in every tick, and have it cut short again.
    const longer = Math.min(2 * ticks, PREDICTION_TICKS);
    const wouldLast = sharpBends * longer <= MANY_MISSES * bodies.all.length;
    return this.misses < FEW_MISSES && wouldLast ? longer : ticks;
  }

  private plan(source: Source, firstTick: number, ticks: number): void {
    this.next.firstTick = firstTick;
    this.next.ticks = ticks;
    this.job = this.next.prepare(source);
    this.slicesDone = 0;
    const ticksLeft = Math.max(1, firstTick - source.tick - SPARE_TICKS);
    this.slicesPerTick = Math.ceil(this.slicesNeeded / ticksLeft);
  }

  private work(slices: number): void {
    for (let count = 0; count < slices && !this.job!.next().done; count++) this.slicesDone++;
  }
}
