/** A match's inputs: those that wait for their tick, and those that are confirmed. */
import { withTaps, type PackedControls, type TickInputs } from '../protocol/inputs';

/** An input for a later tick than this counts sooner, so that few can wait. */
const MAX_TICKS_AHEAD = 120;

/** Ticks in which a seat changed: a minute of busy sticks, or much longer of keys. */
const MAX_KEPT_CHANGES = 3600;

interface Waiting {
  readonly tick: number;
  readonly controls: PackedControls | null;
}

export class InputLog {
  /** The last confirmed tick. */
  tick = 0;

  private readonly waiting: Waiting[][];
  private readonly changes: { tick: number; inputs: TickInputs }[];

  constructor(seatCount: number) {
    this.waiting = Array.from({ length: seatCount }, () => []);
    this.changes = [{ tick: 0, inputs: this.waiting.map(() => null) }];
  }

  get latest(): TickInputs {
    return this.changes.at(-1)!.inputs;
  }

  /** True if the ticks after this one can still be sent. */
  reaches(tick: number): boolean {
    return tick >= this.changes[0].tick && tick <= this.tick;
  }

  /** The inputs of a tick that it `reaches`, and of all later ones. */
  since(first: number): TickInputs[] {
    let at = this.changes.findLastIndex(({ tick }) => tick <= first);
    return Array.from({ length: this.tick - first + 1 }, (_, offset) => {
      if (this.changes[at + 1]?.tick === first + offset) at++;
      return this.changes[at].inputs;
    });
  }

  add(seat: number, wantedTick: number, controls: PackedControls): void {
    const queue = this.waiting[seat];
    const tick = Math.min(wantedTick, this.tick + MAX_TICKS_AHEAD);
    if (queue.length >= MAX_TICKS_AHEAD) queue.pop();
    queue.push({ tick, controls });
  }

  vacate(seat: number): void {
    this.waiting[seat] = [{ tick: 0, controls: null }];
  }

  /** Settles the next tick. A seat with nothing due repeats its last input, so nobody is waited for. */
  confirm(): TickInputs {
    const { latest } = this;
    this.tick++;
    const inputs = latest.map((before, seat) => this.takeDue(seat, before));
    if (inputs.every((controls, seat) => controls === latest[seat])) return latest;

    this.changes.push({ tick: this.tick, inputs });
    if (this.changes.length > MAX_KEPT_CHANGES) this.changes.shift();
    return inputs;
  }

  private takeDue(seat: number, before: PackedControls | null): PackedControls | null {
    const queue = this.waiting[seat];
    const due: (PackedControls | null)[] = [];
    while (queue.length > 0 && queue[0].tick <= this.tick) due.push(queue.shift()!.controls);
    if (due.length === 0) return before;

    const latest = due.pop()!;
    if (latest === null || due.length === 0) return latest;
    // Late inputs come in a bunch. A tap among them still lasts a tick.
    queue.unshift({ tick: this.tick + 1, controls: latest });
    const between = due.map((controls) => controls ?? '');
    return withTaps(before ?? '', between, latest);
  }
}
