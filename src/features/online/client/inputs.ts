/** A client's inputs for each tick: as the relay has confirmed them, or else as it guesses them. */
import type { InputRecord } from '../../../ecs/input';
import { decodeTicks, unpackControls } from '../protocol/inputs';
import type { PackedControls, TickInputs } from '../protocol/inputs';

export class Inputs {
  /** The last tick that the relay has confirmed. */
  received: number;

  /** By tick, from the last that was flown. */
  private readonly confirmed = new Map<number, TickInputs>();
  /** What this client has sent, the last of which may be confirmed already. */
  private own: { tick: number; controls: PackedControls }[] = [];
  private seat: number | null = null;

  constructor(tick: number, inputs: TickInputs) {
    this.received = tick;
    this.confirmed.set(tick, inputs);
  }

  get lastSent(): { tick: number; controls: PackedControls } | undefined {
    return this.own.at(-1);
  }

  receive(bytes: Uint8Array): void {
    for (const inputs of decodeTicks(this.confirmed.get(this.received)!, bytes))
      this.confirmed.set(++this.received, inputs);
    while (this.own.length > 1 && this.own[1].tick <= this.received) this.own.shift();
  }

  /** The relay knows nothing yet of the controls for a new seat, or on a new line. */
  sitIn(seat: number | null): void {
    this.seat = seat;
    this.own = [];
  }

  noteSent(tick: number, controls: PackedControls): void {
    this.own.push({ tick, controls });
  }

  /** The others are guessed to hold what they last did. */
  at(tick: number): TickInputs {
    if (tick <= this.received) return this.confirmed.get(tick)!;
    const latest = this.confirmed.get(this.received)!;
    const own = this.own.findLast((sent) => sent.tick <= tick);
    return own && this.seat !== null ? latest.with(this.seat, own.controls) : latest;
  }

  /** The tick has been flown for good, so the one before is of no more use. */
  retire(tick: number): void {
    this.confirmed.delete(tick - 1);
  }
}

export function areSame(a: TickInputs, b: TickInputs): boolean {
  return a === b || a.every((controls, seat) => controls === b[seat]);
}

/** Turns inputs into records. A rollback flies the same few again and again, so it keeps the last. */
export class Unpacker {
  private packed: TickInputs = [];
  private seats: NonNullable<InputRecord['seats']> = [];

  recordOf(inputs: TickInputs): InputRecord {
    this.seats = inputs.map((controls, seat) => {
      if (controls === this.packed[seat]) return this.seats[seat];
      return controls === null ? null : unpackControls(controls);
    });
    this.packed = inputs;
    return { controls: {}, seats: this.seats };
  }
}
