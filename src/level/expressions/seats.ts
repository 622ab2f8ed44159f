/** The functions that speak of seats. Unlike the others, they work while a ship is gone. */
import { scoreOf } from '../../components/score';
import { seatNamed, seatOf, shipOfSeat, takenSeats } from '../../components/seated';
import { NO_ENTITY, type EntityRef, type World } from '../../ecs';
import type { ValueType } from '../../ecs/expression';
import type { Syntax } from './parse';
import { expectType, type Scope, type Term } from './term';

type Compile = (syntax: Syntax, scope: Scope, isEntity?: boolean) => Term;
type CompileCall = (argument: Syntax, scope: Scope, compile: Compile) => Omit<Term, 'start'>;

/** A function of an entity's seat. `otherwise` is for an entity that has none. */
function ofSeat<Value>(
  type: ValueType,
  otherwise: Value,
  read: (world: World, seat: number) => Value,
): CompileCall {
  return (argument, scope, compile) => {
    const term = compile(argument, scope, true);
    const entityOf = expectType(term, 'entity', scope);
    return {
      type,
      compute(world, event) {
        const seat =
          seatNamed(world, term.constant as string) ??
          seatOf(world, entityOf(world, event) ?? NO_ENTITY);
        return seat === undefined ? otherwise : read(world, seat);
      },
    };
  };
}

/** Asks a test of each taken seat, in which `each` is that seat's ship. */
function overPlayers(method: 'some' | 'every'): CompileCall {
  return (argument, scope, compile) => {
    let ship: EntityRef = NO_ENTITY;
    const test = expectType(compile(argument, { ...scope, each: () => ship }), 'flag', scope);
    return {
      type: 'flag',
      compute: (world, event) =>
        takenSeats(world)[method]((seat) => {
          ship = shipOfSeat(world, seat);
          return test(world, event);
        }),
    };
  };
}

/** Each takes one argument. */
export const SEAT_FUNCTIONS = new Map<string, CompileCall>(
  Object.entries({
    seat: ofSeat('number', 0, (_world, seat) => seat + 1),
    seated: ofSeat('flag', false, (world, seat) => world.input.isTaken(seat)),
    score: ofSeat('number', 0, (world, seat) => scoreOf(world, seat).points),
    any: overPlayers('some'),
    all: overPlayers('every'),
  }),
);
