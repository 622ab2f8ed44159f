/** A bad line made of a good one, for trying a game out. */
import type { Dial } from '../protocol/line';

export interface Lag {
  /** Milliseconds added to the round trip. */
  readonly roundTrip: number;
  /** The round trip varies by up to this much either way. */
  readonly jitter: number;
  /** From 0 to 1. */
  random(): number;
  now(): number;
  /** As `setTimeout`. */
  schedule(job: () => void, milliseconds: number): unknown;
}

export function withLag(dial: Dial, lag: Lag): Dial {
  return async (room, mayCreate, listener) => {
    const [outward, homeward] = [delayer(lag), delayer(lag)];
    const line = await dial(room, mayCreate, {
      onMessage: (bytes) => homeward(() => listener.onMessage(bytes)),
      onClose: () => homeward(() => listener.onClose()),
    });
    return {
      send: (bytes) => outward(() => line.send(bytes)),
      close: () => outward(() => line.close()),
    };
  };
}

/** One direction. As on TCP, a slow message holds up those behind it. */
function delayer({ roundTrip, jitter, random, now, schedule }: Lag): (job: () => void) => void {
  const queue: (() => void)[] = [];
  let lastDue = 0;
  return (job) => {
    const delay = (roundTrip + jitter * (2 * random() - 1)) / 2;
    lastDue = Math.max(lastDue, now() + Math.max(0, delay));
    queue.push(job);
    schedule(() => queue.shift()!(), lastDue - now());
  };
}
