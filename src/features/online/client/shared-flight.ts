/** One level as a client flies it with others: a confirmed flight, and a prediction ahead of it. */
import type { GameEvent } from '../../../ecs/events';
import { Flight } from '../../../simulation/flight';
import { Unpacker, type Inputs } from './inputs';
import { guarded, Prediction } from './prediction';

/** With no word from the relay for this many ticks, the picture stands still. */
export const MAX_PREDICTED_TICKS = 30;

/** Further behind than this, the picture jumps, and the events between are not shown. */
const MAX_SHOWN_TICKS = 60;

/** What the view is told of the predicted flight. */
export interface ViewListener {
  /** It has flown one tick further. Each event comes once, here or after a rollback. */
  onTick?(events: readonly GameEvent[]): void;
  /** A guess was wrong. Note where things are drawn, so as to smooth the correction. */
  beforeRollback?(): void;
  /** It is at the same tick again. The events are those that the wrong guess had hidden. */
  afterRollback?(events: readonly GameEvent[]): void;
  /** It is at another time, after a hidden tab, a long stall or a desync. */
  onJump?(): void;
}

export class SharedFlight {
  private readonly prediction: Prediction;
  private readonly unpacker = new Unpacker();
  /** True while the confirmed flight has gone on without the prediction. */
  private isAdrift = false;

  constructor(
    public confirmed: Flight,
    /** The confirmed flight's, counted over all the levels of the match. */
    public tick: number,
    private readonly listener: ViewListener,
    /** Gives false to fly no more confirmed ticks for now. */
    private readonly afterConfirmed: (events: readonly GameEvent[]) => boolean,
  ) {
    this.prediction = new Prediction(new Flight(confirmed.level));
    this.prediction.jumpTo(confirmed);
  }

  get predicted(): Flight {
    return this.prediction.flight;
  }

  get predictedTick(): number {
    return this.tick + (this.isAdrift ? 0 : this.prediction.lead);
  }

  /** Puts another world of the same level in place of the confirmed one. */
  replace(confirmed: Flight, tick: number): void {
    this.confirmed.dispose();
    this.confirmed = confirmed;
    this.tick = tick;
    this.isAdrift = true;
  }

  /** Flies confirmed ticks with nothing drawn. False if `afterConfirmed` has stopped it. */
  catchUp(inputs: Inputs, target = inputs.received): boolean {
    while (this.tick < Math.min(target, inputs.received)) {
      this.isAdrift = true;
      if (!this.confirmNext(inputs)) return false;
    }
    return true;
  }

  /** Brings the prediction to a tick, and the confirmed flight as near to that as the relay has come. */
  advance(inputs: Inputs, wanted: number): void {
    const { prediction, listener } = this;
    const target = Math.min(wanted, inputs.received + MAX_PREDICTED_TICKS);
    const confirmable = Math.min(target, inputs.received);
    if (this.isAdrift || confirmable - this.predictedTick > MAX_SHOWN_TICKS) {
      const hasCaughtUp = this.catchUp(inputs, target);
      prediction.jumpTo(this.confirmed);
      this.isAdrift = false;
      listener.onJump?.();
      if (!hasCaughtUp) return;
    }

    if (!this.confirmGuessed(inputs)) return;
    if (prediction.isWrong(inputs, this.tick)) {
      listener.beforeRollback?.();
      const events = prediction.rollBack(this.confirmed, inputs, this.tick);
      listener.afterRollback?.(events);
    }
    while (this.predictedTick < target) {
      const events = prediction.step(inputs.at(this.predictedTick + 1));
      listener.onTick?.(events);
      if (!this.confirmGuessed(inputs)) return;
    }
  }

  /** The confirmed flight never passes the prediction, so that no tick's events go unshown. */
  private confirmGuessed(inputs: Inputs): boolean {
    while (this.tick < inputs.received && this.prediction.lead > 0) {
      if (!this.confirmNext(inputs)) return false;
    }
    return true;
  }

  private confirmNext(inputs: Inputs): boolean {
    const next = inputs.at(++this.tick);
    inputs.retire(this.tick);
    const events = guarded(() => this.confirmed.tick(this.unpacker.recordOf(next)));
    if (!this.isAdrift) this.prediction.confirm(next, events, this.confirmed.world.time);
    return this.afterConfirmed(events);
  }
}
