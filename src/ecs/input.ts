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

export interface InputRecord {
  /** From 1 to `INPUT_STEPS` for each control in use. */
  readonly controls: Readonly<Record<string, number>>;
  readonly edits?: readonly Edit[];
}

export const NO_INPUT: InputRecord = { controls: {} };

export function holding(controls: readonly string[]): InputRecord {
  return { controls: Object.fromEntries(controls.map((control) => [control, INPUT_STEPS])) };
}

/** This tick's input, as controllers read it. */
export class Input {
  private current = NO_INPUT;
  private previous = NO_INPUT;

  /** @internal */
  advance(record: InputRecord): void {
    this.previous = this.current;
    this.current = record;
  }

  /** @internal What the next tick will know as the one before. */
  snapshot(): InputRecord {
    return { controls: { ...this.current.controls } };
  }

  /** @internal */
  restore(record: InputRecord): void {
    this.previous = this.current = record;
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

function strongest(record: InputRecord, keys: Keys): number {
  let steps = 0;
  for (const key of keys) steps = Math.max(steps, record.controls[key] ?? 0);
  return steps / INPUT_STEPS;
}
