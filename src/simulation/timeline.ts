/** Going back and on in a flight: keyframes within a budget, and simulation from there. */
import { sizeOfData } from '../ecs/data';
import type { GameEvent } from '../ecs/events';
import type { InputRecord } from '../ecs/input';
import { TICKS_PER_SECOND } from '../ecs/system';
import type { Flight } from './flight';
import type { Playback } from './replay/playback';

export const BUDGET_BYTES = 256e6;

/** Ticks between keyframes. It doubles whenever they outgrow the budget. */
const SHORTEST_INTERVAL = TICKS_PER_SECOND / 2;

/** How far a flight can go back. A replay keeps all that it has played. */
const REWIND_TICKS = 60 * TICKS_PER_SECOND;

interface Keyframe {
  readonly tick: number;
  readonly bytes: number;
  restore(): void;
}

/** The moments that a flight or a replay can go to. Its ticks count as `flight.ticks` does. */
export class Timeline {
  private keyframes: Keyframe[] = [];
  private interval = SHORTEST_INTERVAL;
  /** The player's, for the ticks after the first keyframe. */
  private inputs: InputRecord[] = [];

  constructor(
    private readonly flight: Flight,
    private readonly playback?: Playback,
    private readonly budgetBytes = BUDGET_BYTES,
  ) {
    this.keyframes.push(this.takeKeyframe());
  }

  get first(): number {
    return this.keyframes[0].tick;
  }

  /** After going back, what came later stays until the player flies on. */
  get last(): number {
    return this.playback?.recording.ticks ?? this.first + this.inputs.length;
  }

  /** The memory that its keyframes take. */
  get bytes(): number {
    return this.keyframes.reduce((sum, { bytes }) => sum + bytes, 0);
  }

  /** The latest tick up to this one that is reached with no simulation, or else the first. */
  keyframeBefore(tick: number): number {
    return this.keyframeFor(tick).tick;
  }

  /** Call it after each new tick, with the player's input if it is no replay. */
  note(input?: InputRecord): void {
    const { ticks } = this.flight;
    if (input) {
      this.keyframes = this.keyframes.filter(({ tick }) => tick < ticks);
      this.inputs.length = ticks - 1 - this.first;
      this.inputs.push(input);
    }
    if (ticks % this.interval !== 0 || ticks <= this.keyframes.at(-1)!.tick) return;
    this.keyframes.push(this.takeKeyframe());
    this.thin();
  }

  /** Goes as near to the tick as it can at once. Gives how many times to `step` from there. */
  jumpTowards(wanted: number): number {
    const target = Math.max(this.first, Math.min(wanted, this.last));
    const keyframe = this.keyframeFor(target);
    const { ticks } = this.flight;
    if (ticks > target || ticks < keyframe.tick) keyframe.restore();
    return target - this.flight.ticks;
  }

  /** Flies one tick as it was flown before. */
  step(): readonly GameEvent[] {
    const { flight, playback } = this;
    if (!playback) return flight.tick(this.inputs[flight.ticks - this.first]);
    const events = playback.step();
    this.note();
    return events;
  }

  private keyframeFor(wanted: number): Keyframe {
    return this.keyframes.findLast(({ tick }) => tick <= wanted) ?? this.keyframes[0];
  }

  private takeKeyframe(): Keyframe {
    const { flight, playback } = this;
    const played = playback?.snapshot();
    const flown = played?.flight ?? flight.snapshot();
    return {
      tick: flight.ticks,
      bytes: sizeOfData(flown.world),
      restore: () => (played ? playback!.restore(played) : flight.restore(flown)),
    };
  }

  private thin(): void {
    if (!this.playback) this.forgetBefore(this.keyframeBefore(this.flight.ticks - REWIND_TICKS));
    while (this.bytes > this.budgetBytes && this.keyframes.length > 1) {
      if (!this.playback && this.interval >= REWIND_TICKS) {
        // A world so large cannot keep a whole minute.
        this.forgetBefore(this.keyframes[1].tick);
      } else {
        this.interval *= 2;
        this.keyframes = this.keyframes.filter(
          ({ tick }, i) => i === 0 || tick % this.interval === 0,
        );
      }
    }
  }

  private forgetBefore(start: number): void {
    this.inputs.splice(0, start - this.first);
    this.keyframes = this.keyframes.filter(({ tick }) => tick >= start);
  }
}
