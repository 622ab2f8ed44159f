/** The functions that an expression can call. */
import { positionOf, velocityOf } from '../../components/body';
import { membersOf } from '../../components/membership';
import { copiesOf } from '../../components/origin';
import { takenSeats } from '../../components/seated';
import type { Entity, World } from '../../ecs';
import type { ValueType } from '../../ecs/expression';
import { clamp } from '../../math/scalar';
import { vec3 } from '../../math/vector';
import { didYouMean, quote } from '../wording';
import { Mistake, startOf, type Syntax } from './parse';
import type { Scope, Term } from './term';

export interface Signature {
  /** The type of every argument. An entity is given as its id. */
  readonly takes: 'number' | 'entity';
  readonly arity: readonly [least: number, most: number];
  /** A number, unless it says otherwise. */
  readonly gives?: ValueType;
  /** What it gives if an argument is missing. */
  readonly fallback?: unknown;
  readonly changesWorld?: boolean;
  call(world: World, ...values: number[]): unknown;
}

function maths(call: (...values: number[]) => number, least = 1, most = least): Signature {
  return { takes: 'number', arity: [least, most], call: (_world, ...values) => call(...values) };
}

export const FUNCTIONS = new Map<string, Signature>(
  Object.entries({
    min: maths(Math.min, 2, Infinity),
    max: maths(Math.max, 2, Infinity),
    clamp: maths(clamp, 3),
    abs: maths(Math.abs),
    floor: maths(Math.floor),
    ceil: maths(Math.ceil),
    round: maths(Math.round),
    sqrt: maths(Math.sqrt),
    time: { takes: 'number', arity: [0, 0], call: (world) => world.time },
    players: { takes: 'number', arity: [0, 0], call: (world) => takenSeats(world).length },
    random: {
      takes: 'number',
      arity: [0, 0],
      changesWorld: true,
      call: (world) => world.random.next(),
    },
    distance: {
      takes: 'entity',
      arity: [2, 2],
      call: (world, a, b) => vec3.distance(positionOf(world, a), positionOf(world, b)),
    },
    speed: {
      takes: 'entity',
      arity: [1, 1],
      call: (world, entity) => vec3.length(velocityOf(world, entity)),
    },
    exists: {
      takes: 'entity',
      arity: [1, 1],
      gives: 'flag',
      fallback: false,
      call: (world, entity) => !world.isLeaving(entity),
    },
  } satisfies Record<string, Signature>),
);

/** `count` takes a name rather than a value. One that was destroyed in this tick no longer counts. */
export function compileCount(argument: Syntax, start: number, scope: Scope): Term {
  const name =
    argument.type === 'Identifier' ? argument.name : argument.type === 'Literal' && argument.value;
  if (typeof name !== 'string') {
    throw new Mistake(startOf(argument), 'expected the name of a group or a prefab');
  }
  const find = finderOf(name, argument.start, scope);
  return {
    type: 'number',
    start,
    compute: (world) => find(world, name).filter((entity) => !world.isLeaving(entity)).length,
  };
}

function finderOf(
  name: string,
  start: number,
  scope: Scope,
): (world: World, name: string) => Entity[] {
  const kind = (['Group', 'Prefab', 'Entity'] as const).find((each) => scope.has(each, name));
  if (kind) scope.noteUse(kind, name, start);
  if (kind === 'Group') return membersOf;
  if (kind === 'Prefab') return copiesOf;
  if (kind === 'Entity') return (world) => [world.find(name) ?? []].flat();
  const advice = didYouMean(name, [...scope.namesOf('Group'), ...scope.namesOf('Prefab')]);
  throw new Mistake(start, `no Group or Prefab is named ${quote(name)}${advice}`);
}
