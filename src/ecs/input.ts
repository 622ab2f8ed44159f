/** The only way into a running simulation, so that storing it stores the flight. */
import type { Entity } from './entity';
import type { Keys } from './fields';

/** A control's value is a whole number of these steps, which keeps recordings small and exact. */
export const INPUT_STEPS = 255;

/** A change to one field from outside, such as a drag in the inspector. */
export interface Edit {
  entity: Entity;
  /** The tag of a component, controller or list. */
  tag: string;
  /** Which of the entity's controllers or list rows with that tag. */
  index: number;
  field: string;
  /** As a right-handed level would write it. Empty text unsets an optional field. */
  value: string;
}

/** From 1 to `INPUT_STEPS` for each control in use. */
export type Controls = Readonly<Record<string, number>>;

/** The most seats that a level can have. */
export const MAX_SEATS = 16;

export interface InputRecord {
  /** Those of the first seat, with the others empty. They are ignored if there are `seats`. */
  readonly controls: Controls;
  /** Each seat's controls. One that is `null`, or past the end, is empty. */
  readonly seats?: readonly (Controls | null)[];
  readonly edits?: readonly Edit[];
}

export const NO_INPUT: InputRecord = { controls: {} };

export function holding(controls: readonly string[]): InputRecord {
  return { controls: Object.fromEntries(controls.map((control) => [control, INPUT_STEPS])) };
}

/** The input of a player who is alone, in any seat. */
export function inSeat(seat: number, controls: Controls): InputRecord {
  return { controls: {}, seats: [...Array<null>(seat).fill(null), controls] };
}

/** One seat's controls; `null` if it is empty. */
export function controlsOf(record: InputRecord, seat: number): Controls | null {
  if (record.seats) return record.seats[seat] ?? null;
  return seat === 0 ? record.controls : null;
}

/** One seat's input in this tick, as controllers read it. */
export class Input {
  private record = NO_INPUT;
  private lastRecord = NO_INPUT;
  private current = NO_INPUT.controls;
  private previous = NO_INPUT.controls;

  /** @internal */
  advance(record: InputRecord): void {
    this.lastRecord = this.record;
    this.record = record;
    this.select();
  }

  /** @internal What the next tick will know as the one before. */
  snapshot(): InputRecord {
    const { controls, seats } = this.record;
    if (!seats) return { controls: { ...controls } };
    return { controls: {}, seats: seats.map((each) => each && { ...each }) };
  }

  /** @internal */
  restore(record: InputRecord): void {
    this.lastRecord = this.record = record;
    this.select();
  }

  /** @internal Makes this the input of a seat, or else of the first that is taken. */
  select(seat = this.record.seats?.findIndex(Boolean) ?? 0): void {
    this.current = controlsOf(this.record, seat) ?? NO_INPUT.controls;
    this.previous = controlsOf(this.lastRecord, seat) ?? NO_INPUT.controls;
  }

  /** The input of any seat, counting from 0. It is good for this tick. */
  ofSeat(seat: number): Input {
    const input = new Input();
    input.record = this.record;
    input.lastRecord = this.lastRecord;
    input.select(seat);
    return input;
  }

  /** True if a player is in the seat, counting from 0. */
  isTaken(seat: number): boolean {
    return controlsOf(this.record, seat) !== null;
  }

  /** From 0 to 1: the furthest that any of the keys is pushed. */
  value(keys: Keys): number {
    return strongest(this.current, keys);
  }

  /** From −1 to 1. */
  axis(negative: Keys, positive: Keys): number {
    return this.value(positive) - this.value(negative);
  }

  /** True while any of the keys is pushed more than half way. */
  isHeld(keys: Keys): boolean {
    return this.value(keys) > 0.5;
  }

  /** True for the first tick of a press. */
  wasPressed(keys: Keys): boolean {
    return this.isHeld(keys) && strongest(this.previous, keys) <= 0.5;
  }

  /** True if `value` differs from the last tick's. */
  hasChanged(keys: Keys): boolean {
    return strongest(this.current, keys) !== strongest(this.previous, keys);
  }
}

function strongest(controls: Controls, keys: Keys): number {
  let steps = 0;
  for (const key of keys) steps = Math.max(steps, controls[key] ?? 0);
  return steps / INPUT_STEPS;
}
