import { vec3, type ReadonlyVec3 } from '../math/vector';
import { copyData } from './data';
import type { Place } from './element';
import type { EntityOrRef, EntityRef } from './entity';
import type { ValueType } from './expression';
import { lookUp, register, registry } from './registry';

/** A kind of thing that can happen, and the data that comes with it. */
export interface EventType<Data extends object = object> {
  readonly name: string;
  /** @internal Its name, made unlike that of any kind defined earlier. */
  readonly id: string;
  /** The data that reports list. Without this, reports leave the event out. */
  readonly reported?: readonly string[];
  /** All that rules can read of it, its parties too. Without this they check a field as they use it. */
  readonly types?: Readonly<Record<string, ValueType | 'vector' | undefined>>;
  /** For the type checker alone. */
  readonly data?: Data;
}

/** Declares a kind of event. Give `reported` to have reports list it, with those of its fields. */
export function defineEvent<Data extends object = object>(
  name: string,
  options: {
    reported?: readonly (keyof Data & string)[];
    types?: { [Key in keyof Data | keyof Parties]?: ValueType | 'vector' };
  } = {},
): EventType<Data> {
  let id = name;
  while (registry.events.has(id)) id += '+';
  return register('events', id, { name, id, ...options });
}

/** The kinds of event that code has declared with a name, or failing that in another letter case. */
export function eventTypesNamed(name: string): EventType[] {
  const types = [...registry.events.values()];
  const exact = types.filter((type) => type.name === name);
  if (exact.length > 0) return exact;
  return types.filter((type) => type.name.toLowerCase() === name.toLowerCase());
}

/** Who an event is about. */
export interface Parties {
  readonly entity?: EntityRef;
  readonly other?: EntityRef;
}

/** What `world.emit` takes: the event's data, whose parties may be entities or references. */
export type EventData<Data extends object> = {
  [Key in keyof Data]: Key extends keyof Parties ? EntityOrRef : Data[Key];
} & { [Key in keyof Parties]: EntityOrRef };

/** An event that has been sent: its data, its parties and its time. */
export type GameEvent<Data extends object = object> = Data &
  Parties & {
    readonly type: EventType<Data>;
    readonly time: number;
    /** The names are noted at once, as the entities may be gone when the event is read. */
    readonly entityName?: string;
    readonly otherName?: string;
    /** True if the parties were swapped, to show it from the side that was sent as `other`. */
    readonly isSwapped?: boolean;
  };

/** Picks one kind out of a tick's events, as a HUD part or a layer gets them. */
export function eventsOfType<Data extends object>(
  events: readonly GameEvent[],
  type: EventType<Data>,
): GameEvent<Data>[] {
  return events.filter((event) => event.type === type) as GameEvent<Data>[];
}

/** Those that `me` is a party to, each with `me` as its `entity`. */
export function seenFrom<Data extends object>(
  events: readonly GameEvent<Data>[],
  me: EntityRef,
): GameEvent<Data>[] {
  return events
    .filter(({ entity, other }) => entity === me || other === me)
    .map((event) => (event.entity === me ? event : swapParties(event)));
}

/** The event as its other party sees it. */
export function swapParties<Data extends object>(event: GameEvent<Data>): GameEvent<Data> {
  const { normal } = event as { normal?: ReadonlyVec3 };
  return {
    ...event,
    ...(normal && { normal: vec3.negate(vec3.create(), normal) }),
    entity: event.other,
    other: event.entity,
    entityName: event.otherName,
    otherName: event.entityName,
    isSwapped: true,
  };
}

/**
 * Sent by `world.destroy`. The entity is readable until the end of that tick, so by the system of a
 * feature that is listed last. A controller may hear of it a tick later, when only its name is left.
 */
export const Destroyed = defineEvent<{ entity: EntityRef }>('destroyed', {
  reported: [],
  types: { entity: 'entity' },
});

/** Code went wrong, and the simulation went on without it. `cause` is what it threw, `place` its line in the level, and `tag` the controller that was switched off. */
export const Fault = defineEvent<{ message: string; cause?: unknown; place?: Place; tag?: string }>(
  'fault',
  {
    reported: ['message'],
    types: { entity: 'entity', message: 'text' },
  },
);

export interface EventLogSnapshot {
  /** The last tick's, each with the `id` of its type. */
  readonly events: readonly (Parties & { readonly type: string })[];
  readonly seenCounts: readonly number[];
}

/** Shows each system every event once: those sent since that system last began. */
export class EventLog {
  /** What the running system may read. */
  readable: readonly GameEvent[] = [];
  /** Everything sent during the current tick, or the last one between ticks. */
  thisTick: GameEvent[] = [];

  private lastTick: GameEvent[] = [];
  /** For each system, how many of its tick's events had been sent when it last began. */
  private seenCounts: number[] = [];

  beginTick(): void {
    this.lastTick = this.thisTick;
    this.thisTick = [];
  }

  beginSystem(index: number): void {
    const { lastTick, thisTick } = this;
    const seen = this.seenCounts[index] ?? 0;
    const isQuiet = seen >= lastTick.length && thisTick.length === 0;
    this.readable = isQuiet ? [] : lastTick.slice(seen).concat(thisTick);
    this.seenCounts[index] = this.thisTick.length;
  }

  /** @internal */
  snapshot(): EventLogSnapshot {
    return {
      events: this.thisTick.map((event) => ({ ...dataIn(event), type: event.type.id })),
      seenCounts: Array.from(this.seenCounts, (count = 0) => count),
    };
  }

  /** @internal */
  restore({ events, seenCounts }: EventLogSnapshot): void {
    this.readable = [];
    this.seenCounts = [...seenCounts];
    this.thisTick = events.map(
      (event) => ({ ...copyData(event), type: lookUp(registry.events, event.type) }) as GameEvent,
    );
  }
}

/** Leaves out what is not plain data, such as the error that caused a fault. */
function dataIn(event: GameEvent): object {
  const data: Record<string, unknown> = {};
  for (const [key, value] of Object.entries(event)) {
    if (key === 'type') continue;
    try {
      data[key] = copyData(value);
    } catch {
      continue;
    }
  }
  return data;
}
