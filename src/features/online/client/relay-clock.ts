/** The relay's time as a client reckons it from pings, and how far ahead of it to fly. */
import { clamp } from '../../../math/scalar';
import { TICK_MILLISECONDS } from '../protocol/limits';

/** A key acts this many ticks after it is pressed, at the least. */
export const MIN_INPUT_DELAY = 2;

/** How far ahead of the confirmed tick to predict. A longer round trip adds input delay instead. */
export const PREDICTION_WINDOW = 7;

/** Past this, inputs arrive late and count late, which is no worse. */
const MAX_INPUT_DELAY = 30;

const SAMPLES = 16;

/** The share of messages that are to be in time with no help from the margin. */
const QUANTILE = 0.85;

/** Ticks to spare, since inputs leave only once a frame. */
const MARGIN = 1;

/** It runs up to this much fast or slow to meet its target, and jumps if it is off by more ticks. */
const MAX_SLEW = 0.05;
const MAX_ERROR = 10;

export class RelayClock {
  /** The tick to predict up to. Its fraction is how far the frame stands into the next. */
  position = 0;
  inputDelay = MIN_INPUT_DELAY;

  /** The relay's time when each ping reached it, less ours when it left, and when its pong came. */
  private readonly samples: { outward: number; homeward: number }[] = [];
  private outward = 0;
  private epoch = 0;
  private advancedAt?: number;

  get isSet(): boolean {
    return this.samples.length > 0;
  }

  /** In milliseconds. */
  get roundTrip(): number {
    const trips = this.samples.map(({ outward, homeward }) => outward - homeward);
    return Math.round(quantile(trips, 0.5) ?? 0);
  }

  /** `epoch` is the relay's time at tick 0. */
  startMatch(epoch: number): void {
    if (epoch !== this.epoch) this.advancedAt = undefined;
    this.epoch = epoch;
  }

  notePong(sentAt: number, relayTime: number, now: number): void {
    const { samples } = this;
    samples.push({ outward: relayTime - sentAt, homeward: relayTime - now });
    if (samples.length > SAMPLES) samples.shift();

    const outwards = samples.map(({ outward }) => outward);
    const homewards = samples.map(({ homeward }) => homeward);
    this.outward = quantile(outwards, QUANTILE)!;
    const lead = (this.outward - quantile(homewards, 1 - QUANTILE)!) / TICK_MILLISECONDS + MARGIN;
    const wanted = clamp(lead + 1 - PREDICTION_WINDOW, MIN_INPUT_DELAY, MAX_INPUT_DELAY);
    // It rises at once and falls only by a whole tick, so that it does not flicker.
    if (wanted > this.inputDelay || wanted <= this.inputDelay - 1.5 || wanted === MIN_INPUT_DELAY)
      this.inputDelay = Math.ceil(wanted);
  }

  advance(now: number): void {
    const arrival = (now + this.outward - this.epoch) / TICK_MILLISECONDS;
    const target = arrival + 1 + MARGIN - this.inputDelay;
    const elapsed = (now - (this.advancedAt ?? now)) / TICK_MILLISECONDS;
    const error = target - (this.position + elapsed);
    const isNear = this.advancedAt !== undefined && Math.abs(error) <= MAX_ERROR;
    const slew = MAX_SLEW * elapsed;
    this.position = isNear ? this.position + elapsed + clamp(error, -slew, slew) : target;
    this.advancedAt = now;
  }
}

function quantile(values: number[], share: number): number | undefined {
  return values.sort((a, b) => a - b)[Math.round(share * (values.length - 1))];
}
