/** One timer for all the rooms of a process. */

/** On an idle process, a tick leaves at most this late. */
const MIN_REST_MILLISECONDS = 5;

/**
 * A write to a socket costs the same for one tick as for several. So after a round of updates it
 * rests this many times as long as the round took, and a busy process sends fewer, fuller messages.
 */
const REST_RATIO = 2;

/** A round that was slow for some other reason does not hold up the next for long. */
const MAX_REST_MILLISECONDS = 35;

interface Updatable {
  update(): void;
}

export class Scheduler {
  private readonly rooms = new Set<Updatable>();
  private isRunning = false;

  add(room: Updatable): void {
    this.rooms.add(room);
    if (!this.isRunning) this.rest(MIN_REST_MILLISECONDS);
  }

  delete(room: Updatable): void {
    this.rooms.delete(room);
  }

  private updateAll(): void {
    const began = performance.now();
    for (const room of this.rooms) room.update();
    const earned = REST_RATIO * (performance.now() - began);
    this.rest(Math.min(Math.max(earned, MIN_REST_MILLISECONDS), MAX_REST_MILLISECONDS));
  }

  private rest(milliseconds: number): void {
    this.isRunning = this.rooms.size > 0;
    if (this.isRunning) setTimeout(() => this.updateAll(), milliseconds);
  }
}
