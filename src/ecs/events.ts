import type { EntityRef } from './entity';

/** A kind of thing that can happen, and the data that comes with it. */
export interface EventType<Data extends object = object> {
  readonly name: string;
  /** The data that reports list. Without this, reports leave the event out. */
  readonly reported?: readonly string[];
  /** For the type checker alone. */
  readonly data?: Data;
}

export function defineEvent<Data extends object = object>(
  name: string,
  options: { reported?: readonly (keyof Data & string)[] } = {},
): EventType<Data> {
  return { name, ...options };
}

/** Who an event is about. */
export interface Parties {
  readonly entity?: EntityRef;
  readonly other?: EntityRef;
}

export type GameEvent<Data extends object = object> = Data &
  Parties & {
    readonly type: EventType<Data>;
    readonly time: number;
    /** The names are noted at once, as the entities may be gone when the event is read. */
    readonly entityName?: string;
    readonly otherName?: string;
  };

export function eventsOfType<Data extends object>(
  events: readonly GameEvent[],
  type: EventType<Data>,
): GameEvent<Data>[] {
  return events.filter((event) => event.type === type) as GameEvent<Data>[];
}

/** Sent by `world.destroy`. The entity stays readable until the end of that tick. */
export const Destroyed = defineEvent<{ entity: EntityRef }>('destroyed', { reported: [] });

/** Code went wrong, and the simulation went on without it. */
export const Fault = defineEvent<{ message: string }>('fault', { reported: ['message'] });

/** Shows each system every event once: those sent since that system last began. */
export class EventLog {
  /** What the running system may read. */
  readable: readonly GameEvent[] = [];
  /** Everything sent during the current tick, or the last one between ticks. */
  thisTick: GameEvent[] = [];

  private lastTick: GameEvent[] = [];
  /** For each system, how many of its tick's events had been sent when it last began. */
  private readonly seenCounts: number[] = [];

  beginTick(): void {
    this.lastTick = this.thisTick;
    this.thisTick = [];
  }

  beginSystem(index: number): void {
    this.readable = this.lastTick.slice(this.seenCounts[index] ?? 0).concat(this.thisTick);
    this.seenCounts[index] = this.thisTick.length;
  }
}
