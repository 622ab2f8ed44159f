/** Expressions as code meets them. The loader parses and checks them, in `level/expressions/`. */
import type { Pose } from '../math/pose';
import type { ReadonlyVec3 } from '../math/vector';
import type { Place } from './element';
import type { EntityRef } from './entity';
import { reportFault } from './faults';
import type { World } from './world';

/** What code gets for each type that an expression can have. */
export interface ValueTypes {
  number: number;
  flag: boolean;
  text: string;
  entity: EntityRef;
}

/** The type of an expression. */
export type ValueType = keyof ValueTypes;

/** Where an entity is, and how it moves. */
export interface Sighting extends Pose {
  readonly centerOfMass: ReadonlyVec3;
  readonly velocity: ReadonlyVec3;
  readonly angularVelocity: ReadonlyVec3;
}

/** The event that started one run of a rule, as plain data. */
export interface ScriptEvent {
  /** What `event.NAME` gives. */
  readonly fields: Readonly<Record<string, unknown>>;
  /** The parties as they were then, by `event.entity` and `event.other`. They may be gone now. */
  readonly sightings: Readonly<Record<string, Sighting | undefined>>;
}

/** What a reference field with `orEvent` takes in place of a name. */
export const EVENT_PARTIES: readonly string[] = ['event.entity', 'event.other'];

/** The value of an `expression` field. An element's `check` sees only its `source`. */
export interface Expression<Value = unknown> {
  readonly source: string;
  /** @internal Gives `undefined` if it needs an entity that is not there. May throw an `ExpressionError`. */
  compute(world: World, event?: ScriptEvent): Value | undefined;
  /** @internal For a variable or a field. */
  store?(world: World, event: ScriptEvent | undefined, value: unknown): void;
}

/** The value of a `template` field, for `fillIn`. */
export type Template = string | readonly (string | Expression)[];

/** Thrown by an expression that has no right answer. */
export class ExpressionError extends Error {
  constructor(
    readonly place: Place,
    message: string,
  ) {
    super(message);
  }
}

/**
 * The value of an expression; a number is finite. It is `undefined` if an entity that it needs is
 * not there, or after a fault such as a division by zero. In a script, pass `step.event`.
 */
export function evaluate<Value>(
  world: World,
  expression: Expression<Value>,
  event?: ScriptEvent,
): Value | undefined {
  return reporting(world, () => expression.compute(world, event));
}

/** As `evaluate`, for a `viewOnly` field: it reports no fault, and so changes nothing. */
export function peek<Value>(
  world: World,
  expression: Expression<Value>,
  event?: ScriptEvent,
): Value | undefined {
  try {
    return expression.compute(world, event);
  } catch (error) {
    if (error instanceof ExpressionError) return undefined;
    throw error;
  }
}

/** Stores an expression's value in the variable or field that it is `assignedTo`, or reports a fault. */
export function assign(
  world: World,
  target: Expression,
  expression: Expression,
  event?: ScriptEvent,
): void {
  reporting(world, () => target.store!(world, event, expression.compute(world, event)));
}

function reporting<Result>(world: World, work: () => Result): Result | undefined {
  try {
    return work();
  } catch (error) {
    if (!(error instanceof ExpressionError)) throw error;
    reportFault(world, error.place, error.message);
    return undefined;
  }
}

/** The text with each `${…}` replaced by its value. It changes nothing, so the view may call it. */
export function fillIn(world: World, template: Template, event?: ScriptEvent): string {
  if (typeof template === 'string') return template;
  return template
    .map((part) => (typeof part === 'string' ? part : formatValue(peek(world, part, event))))
    .join('');
}

/** A value as text shows it: a number to two decimals at most, and a dash for none. */
export function formatValue(value: unknown): string {
  if (value === undefined) return '–';
  return String(typeof value === 'number' ? Number(value.toFixed(2)) : value);
}
