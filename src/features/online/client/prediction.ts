/** The flight that is drawn. It runs ahead of the confirmed one on guesses, and goes back when one is wrong. */
import type { GameEvent } from '../../../ecs/events';
import type { Flight } from '../../../simulation/flight';
import type { TickInputs } from '../protocol/inputs';
import { areSame, Unpacker, type Inputs } from './inputs';
import { ShownEvents } from './shown-events';

/** The engine itself has thrown in a tick. A controller that does is only switched off. */
export class BrokenWorld extends Error {}

export function guarded<Result>(tick: () => Result): Result {
  try {
    return tick();
  } catch (cause) {
    throw new BrokenWorld(`Its world cannot be flown (${(cause as Error).message}).`, { cause });
  }
}

export class Prediction {
  /** What each tick after the confirmed one was flown on. */
  private guesses: TickInputs[] = [];
  /** The confirmed events since the last tick that it got right, if it has got one wrong. */
  private missed?: GameEvent[];
  private rightUntil = 0;
  private shown = new ShownEvents();
  private readonly unpacker = new Unpacker();

  constructor(readonly flight: Flight) {}

  /** How many ticks it is ahead of the confirmed flight. */
  get lead(): number {
    return this.guesses.length;
  }

  /** Flies one tick further, and gives the events that are new. */
  step(inputs: TickInputs): readonly GameEvent[] {
    this.guesses.push(inputs);
    return this.shown.sift(this.fly(inputs));
  }

  /** The confirmed flight has flown the oldest of the ticks that were guessed. */
  confirm(inputs: TickInputs, events: readonly GameEvent[], time: number): void {
    if (!areSame(this.guesses.shift()!, inputs)) this.missed ??= [];
    if (this.missed) for (const event of events) this.missed.push(event);
    else this.shown.settle((this.rightUntil = time));
  }

  /** `tick` is the confirmed one. */
  isWrong(inputs: Inputs, tick: number): boolean {
    const isRight = (guess: TickInputs, index: number): boolean =>
      areSame(guess, inputs.at(tick + 1 + index));
    return this.missed !== undefined || !this.guesses.every(isRight);
  }

  /** Flies the same ticks again on what is known now, and gives the events that are new. */
  rollBack(confirmed: Flight, inputs: Inputs, tick: number): readonly GameEvent[] {
    const { missed = [] } = this;
    this.flight.copy(confirmed);
    this.guesses = this.guesses.map((_, index) => inputs.at(tick + 1 + index));
    const events = missed.concat(...this.guesses.map((guess) => this.fly(guess)));

    this.shown.rollBack(this.rightUntil);
    this.missed = undefined;
    this.rightUntil = confirmed.world.time;
    return this.shown.sift(events);
  }

  /** Goes to where the confirmed flight is, and shows nothing of what lies between. */
  jumpTo(confirmed: Flight): void {
    this.flight.copy(confirmed);
    this.guesses = [];
    this.missed = undefined;
    this.rightUntil = confirmed.world.time;
    this.shown = new ShownEvents();
  }

  /** Past the flight itself, so that a guess is never recorded or hashed. */
  private fly(inputs: TickInputs): readonly GameEvent[] {
    return guarded(() => this.flight.simulation.tick(this.unpacker.recordOf(inputs)));
  }
}
