/** Checks the types of a syntax tree, and turns it into functions of the world. */
import { formatValue } from '../../ecs/expression';
import { MAX_TEXT_LENGTH } from '../../elements/variable';
import { didYouMean, oneOf, quote } from '../wording';
import { compileCount, FUNCTIONS } from './functions';
import { Mistake, startOf, type Syntax } from './parse';
import { compilePath } from './paths';
import { SEAT_FUNCTIONS } from './seats';
import { expectType, failure, TYPE_NAMES, typeOfValue, type Scope, type Term } from './term';

type Node<Type extends Syntax['type']> = Syntax & { type: Type };

/** With `isEntity`, a name or some text is taken for that of an entity. */
export function compile(syntax: Syntax, scope: Scope, isEntity = false): Term {
  const start = startOf(syntax);
  switch (syntax.type) {
    case 'Literal':
      return isEntity ? compilePath(syntax, scope) : compileLiteral(syntax.value, start);
    case 'Identifier':
    case 'MemberExpression':
      return compilePath(syntax, scope, isEntity);
    case 'CallExpression':
      return compileCall(syntax, scope);
    case 'UnaryExpression':
      return compileUnary(syntax, scope);
    case 'BinaryExpression':
      return compileBinary(syntax, scope);
    case 'ConditionalExpression':
      return compileChoice(syntax, scope, isEntity);
    default:
      throw new Mistake(start, 'expected a value');
  }
}

function compileLiteral(value: Node<'Literal'>['value'], start: number): Term {
  if (value === null) throw new Mistake(start, 'there is no null; ask exists(entity)');
  if (value === Infinity) throw new Mistake(start, 'the number is too large');
  return { type: typeOfValue(value), start, constant: value, compute: () => value };
}

function compileUnary({ operator, argument, start }: Node<'UnaryExpression'>, scope: Scope): Term {
  const operand = compile(argument, scope);
  if (operator === 'not') {
    const test = expectType(operand, 'flag', scope);
    return { type: 'flag', start, compute: (world, event) => !test(world, event) };
  }
  const compute = expectType(operand, 'number', scope);
  if (operator === '+') return { type: 'number', start, compute };
  if (typeof operand.constant === 'number') return compileLiteral(0 - operand.constant, start);
  return {
    type: 'number',
    start,
    compute(world, event) {
      const value = compute(world, event);
      return value === undefined ? undefined : 0 - value;
    },
  };
}

function compileChoice(
  syntax: Node<'ConditionalExpression'>,
  scope: Scope,
  isEntity: boolean,
): Term {
  const test = expectType(compile(syntax.test, scope), 'flag', scope);
  const branches = [syntax.consequent, syntax.alternate].map((each) =>
    compile(each, scope, isEntity),
  );
  const type = branches[0].type === 'any' ? branches[1].type : branches[0].type;
  const [first, second] = branches.map((each) =>
    type === 'any' ? each.compute : expectType(each, type, scope),
  );
  return {
    type,
    start: startOf(syntax),
    compute: (world, event) => (test(world, event) ? first : second)(world, event),
  };
}

const ORDERINGS: Record<string, (a: number, b: number) => boolean> = {
  '<': (a, b) => a < b,
  '>': (a, b) => a > b,
  '<=': (a, b) => a <= b,
  '>=': (a, b) => a >= b,
};

const ARITHMETIC: Record<string, (a: number, b: number) => number> = {
  '+': (a, b) => a + b,
  '-': (a, b) => a - b,
  '*': (a, b) => a * b,
  '/': (a, b) => a / b,
  '%': (a, b) => a % b,
};

function compileBinary(syntax: Node<'BinaryExpression'>, scope: Scope): Term {
  const { operator } = syntax;
  const left = compile(syntax.left, scope);
  // As in `event.other == 'big rock'`.
  const right = compile(syntax.right, scope, left.type === 'entity');
  if (operator === '&&' || operator === '||') return logic(operator === '&&', left, right, scope);
  if (operator === '==' || operator === '!=')
    return equality(operator === '==', left, right, scope);
  if (operator in ORDERINGS) return ordering(ORDERINGS[operator], left, right, scope);
  const isJoining = operator === '+' && (left.type === 'text' || right.type === 'text');
  return isJoining ? joining(left, right, scope) : arithmetic(operator, left, right, scope);
}

function logic(needsBoth: boolean, left: Term, right: Term, scope: Scope): Term {
  const [a, b] = [left, right].map((term) => expectType(term, 'flag', scope));
  return {
    type: 'flag',
    start: left.start,
    compute: (world, event) =>
      Boolean(needsBoth ? a(world, event) && b(world, event) : a(world, event) || b(world, event)),
  };
}

/** A missing value equals nothing. */
function equality(isWanted: boolean, left: Term, right: Term, scope: Scope): Term {
  const type = left.type === 'any' ? right.type : left.type;
  const [a, b] = [left, right].map((term) =>
    type === 'any' ? term.compute : expectType(term, type, scope),
  );
  for (const [field, { constant, start }] of [
    [left, right],
    [right, left],
  ]) {
    const refusal = type === 'text' && constant !== undefined && field.refusal?.(constant);
    if (refusal) throw new Mistake(start, refusal);
  }
  return {
    type: 'flag',
    start: left.start,
    compute(world, event) {
      const value = a(world, event);
      return (value === b(world, event) && value !== undefined) === isWanted;
    },
  };
}

function ordering(
  holds: (a: number, b: number) => boolean,
  left: Term,
  right: Term,
  scope: Scope,
): Term {
  if (left.type === 'flag') {
    throw new Mistake(
      left.start,
      'only numbers have an order; to compare twice, join the two with and',
    );
  }
  const [a, b] = [left, right].map((term) => expectType(term, 'number', scope));
  return {
    type: 'flag',
    start: left.start,
    // NaN makes a comparison with a missing value false.
    compute: (world, event) => holds(a(world, event) ?? NaN, b(world, event) ?? NaN),
  };
}

function arithmetic(operator: string, left: Term, right: Term, scope: Scope): Term {
  const [a, b] = [left, right].map((term) => expectType(term, 'number', scope));
  const divides = operator === '/' || operator === '%';
  const operate = ARITHMETIC[operator];
  const fail = failure(right.start, scope);
  return {
    type: 'number',
    start: left.start,
    compute(world, event) {
      const x = a(world, event);
      const y = b(world, event);
      if (x === undefined || y === undefined) return undefined;
      if (divides && y === 0) fail('division by zero');
      const result = operate(x, y);
      return Number.isNaN(result) ? fail(`${x} ${operator} ${y} is not a number`) : result;
    },
  };
}

function joining(left: Term, right: Term, scope: Scope): Term {
  for (const term of [left, right]) expectPrintable(term);
  const fail = failure(right.start, scope);
  return {
    type: 'text',
    start: left.start,
    compute(world, event) {
      const text =
        formatValue(left.compute(world, event)) + formatValue(right.compute(world, event));
      return text.length > MAX_TEXT_LENGTH
        ? fail(`the text is over the limit of ${MAX_TEXT_LENGTH} characters`)
        : text;
    },
  };
}

export function expectPrintable({ type, start }: Term): void {
  if (type === 'entity')
    throw new Mistake(start, `${TYPE_NAMES.entity} cannot stand in text; name one of its fields`);
}

function compileCall(
  { callee, arguments: written, start }: Node<'CallExpression'>,
  scope: Scope,
): Term {
  const known = [...FUNCTIONS.keys(), 'count', ...SEAT_FUNCTIONS.keys()];
  if (callee.type !== 'Identifier') throw new Mistake(start, `only ${oneOf(known)} can be called`);
  const name = callee.name.toLowerCase();
  if (!known.includes(name)) {
    const advice = didYouMean(name, known, `expected ${oneOf(known)}`);
    throw new Mistake(start, `there is no function ${quote(callee.name)}${advice}`);
  }

  const signature = FUNCTIONS.get(name);
  const [least, most] = signature?.arity ?? [1, 1];
  if (written.length < least || written.length > most) {
    const wanted = `${most > least ? 'at least ' : ''}${least} argument${least === 1 ? '' : 's'}`;
    const hint = written.length > most && most > 0 ? '; in a call, decimals take a point' : '';
    throw new Mistake(start, `${name} takes ${wanted}, not ${written.length}${hint}`);
  }
  const ofSeats = SEAT_FUNCTIONS.get(name);
  if (ofSeats) return { ...ofSeats(written[0], scope, compile), start };
  if (!signature) return compileCount(written[0], start, scope);

  const { takes, gives = 'number', fallback, changesWorld, call } = signature;
  if (changesWorld && scope.isForView) {
    throw new Mistake(
      start,
      `${name}() cannot be used in what is only shown; <Set> a variable to it first`,
    );
  }
  const computes = written.map((each) =>
    expectType(compile(each, scope, takes === 'entity'), takes, scope),
  );
  const fail = failure(start, scope);
  return {
    type: gives,
    start,
    compute(world, event) {
      const values = computes.map((compute) => {
        const value = compute(world, event);
        return takes === 'entity' ? world.resolve(value ?? 0) : value;
      });
      if (values.includes(undefined)) return fallback;
      const result = call(world, ...(values as number[]));
      return Number.isNaN(result) ? fail(`${name}(${values.join(', ')}) is not a number`) : result;
    },
  };
}
