import type { GameEvent } from '../../../ecs/events';
import { TICK_SECONDS } from '../../../ecs/system';

/** A rollback may move an event by this much, and it still counts as the same one. */
const MAX_SHIFT_SECONDS = 15 * TICK_SECONDS;

/** Lets effects and sounds play once, however often their tick is simulated. */
export class ShownEvents {
  /** From the ticks that a rollback could undo. */
  private shown: GameEvent[] = [];
  /** Those that one has undone, and that may yet happen a little later. */
  private undone: GameEvent[] = [];

  /** What was shown after this time has not happened after all. */
  rollBack(time: number): void {
    this.settle(time);
    this.undone.push(...this.shown.splice(0));
  }

  /** Nothing up to this time will be rolled back. */
  settle(time: number): void {
    this.shown = this.shown.filter((event) => event.time > time);
    this.undone = this.undone.filter((event) => event.time > time - MAX_SHIFT_SECONDS);
  }

  /** Those of the events that have not been shown before. */
  sift(events: readonly GameEvent[]): readonly GameEvent[] {
    for (const event of events) this.shown.push(event);
    // Another player's shot shifts the ids of all that is spawned after it, hence the second pass.
    const rest = this.withoutUndone(events, ({ type, entity, other }) => [type.id, entity, other]);
    return this.withoutUndone(rest, (event) => [event.type.id, event.entityName, event.otherName]);
  }

  private withoutUndone(
    events: readonly GameEvent[],
    identify: (event: GameEvent) => unknown[],
  ): readonly GameEvent[] {
    if (events.length === 0 || this.undone.length === 0) return events;
    const waiting = new Map<string, GameEvent[]>();
    for (const event of this.undone) {
      const key = identify(event).join();
      if (!waiting.get(key)?.push(event)) waiting.set(key, [event]);
    }

    const fresh = events.filter((event) => {
      const alike = waiting.get(identify(event).join()) ?? [];
      const index = alike.findIndex(({ time }) => Math.abs(time - event.time) <= MAX_SHIFT_SECONDS);
      if (index >= 0) alike.splice(index, 1);
      return index < 0;
    });
    this.undone = [...waiting.values()].flat();
    return fresh;
  }
}
