/** What the parts of the compiler pass to each other. */
import type { Component } from '../../ecs/component';
import type { Controller } from '../../ecs/controller';
import type { Place } from '../../ecs/element';
import type { EntityRef } from '../../ecs/entity';
import {
  ExpressionError,
  type ScriptEvent,
  type ValueType,
  type ValueTypes,
} from '../../ecs/expression';
import type { World } from '../../ecs/world';
import { Mistake } from './parse';

/** What the names in one attribute can mean. */
export interface Scope {
  /** A variable whose declaration has a mistake is of any type. */
  readonly variables: ReadonlyMap<string, Term['type']>;
  readonly parts: readonly (Component | Controller)[];
  /** The `event` of the rule that it stands in. */
  readonly event?: string;
  /** Inside `any()` and `all()`: the ship that is being asked about. */
  readonly each?: Compute<EntityRef>;
  readonly isLeftHanded: boolean;
  /** True if the view evaluates it, so that it must change nothing. */
  readonly isForView: boolean;
  namesOf(kind: 'Entity' | 'Group' | 'Prefab'): Iterable<string>;
  has(kind: 'Entity' | 'Group' | 'Prefab', name: string): boolean;
  /** Is told of each name that the expression turns out to use, and where. */
  noteUse(kind: 'Entity' | 'Group' | 'Prefab' | 'Variable', name: string, offset: number): void;
  /** Warns if the level writes the entity without that part. */
  expectPart(entity: string, part: Component | Controller, offset: number): void;
  placeAt(offset: number): Place;
}

/** `undefined` stands for a value that needs an entity which is not there. */
export type Compute<Value> = (world: World, event?: ScriptEvent) => Value | undefined;

/** A checked part of an expression. */
export interface Term {
  /** `any` for a field of an event that declares no types, which is checked when it is used. */
  readonly type: ValueType | 'any';
  readonly start: number;
  readonly compute: Compute<unknown>;
  /** For a literal, and for an entity's name. */
  readonly constant?: unknown;
  /** Why the variable or field could never hold a value, if it could not. */
  refusal?(value: unknown): string | undefined;
  /** For what can be set. The value is of its type, and has no `refusal`. */
  store?(world: World, event: ScriptEvent | undefined, value: unknown): void;
  /** For what cannot: why. */
  readonly whyFixed?: string;
}

export const TYPE_NAMES: Record<ValueType, string> = {
  number: 'a number',
  flag: 'true or false',
  text: 'text',
  entity: 'an entity',
};

const JAVASCRIPT_TYPES = { number: 'number', flag: 'boolean', text: 'string', entity: 'number' };

export function typeOfValue(value: number | boolean | string): ValueType {
  if (typeof value === 'number') return 'number';
  return typeof value === 'boolean' ? 'flag' : 'text';
}

/** How to compute a term that must be of one type. */
export function expectType<Type extends ValueType>(
  term: Term,
  type: Type,
  scope: Scope,
): Compute<ValueTypes[Type]> {
  if (term.type === type) return term.compute as Compute<ValueTypes[Type]>;
  if (term.type !== 'any') {
    const hint = type === 'flag' && term.type === 'number' ? '; compare it, as in x > 0' : '';
    throw new Mistake(
      term.start,
      `expected ${TYPE_NAMES[type]}, not ${TYPE_NAMES[term.type]}${hint}`,
    );
  }
  const fail = failure(term.start, scope);
  return (world, event) => {
    const value = term.compute(world, event);
    if (value === undefined || typeof value === JAVASCRIPT_TYPES[type])
      return value as ValueTypes[Type];
    return fail(`expected ${TYPE_NAMES[type]}, but the event has ${JSON.stringify(value)}`);
  };
}

/** A function that throws the fault of one place in the expression. */
export function failure(offset: number, scope: Scope): (message: string) => never {
  return (message) => {
    throw new ExpressionError(scope.placeAt(offset), message);
  };
}
