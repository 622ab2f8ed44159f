/** What names and dotted paths stand for: variables, entities, their fields, and the event's. */
import { NO_ENTITY, type EntityRef } from '../../ecs/entity';
import { eventTypesNamed } from '../../ecs/events';
import { getVariable, MAX_TEXT_LENGTH, setVariable } from '../../elements/variable';
import type { Literal } from '../../ecs/fields';
import { didYouMean, nearest, oneOf, quote } from '../wording';
import { fieldTerm, partNamed, takeAxis } from './fields';
import { Mistake, type Identifier, type Syntax } from './parse';
import { expectType, failure, type Scope, type Term } from './term';

/** With `isEntity`, a bare name or some text is the name of an entity. */
export function compilePath(syntax: Syntax, scope: Scope, isEntity = false): Term {
  const path: Identifier[] = [];
  let root = syntax;
  for (; root.type === 'MemberExpression'; root = root.object) {
    if (root.computed)
      throw new Mistake(root.start, 'write fields with dots, as in player.Health.damage');
    path.unshift(root.property);
  }

  let term = rootTerm(root, path, scope, isEntity);
  while (path.length > 0) {
    if (term.type !== 'entity' && term.type !== 'any') {
      throw new Mistake(
        path[0].start,
        `only an entity has parts, so .${path[0].name} cannot follow here`,
      );
    }
    const tag = path.shift()!;
    const part = partNamed(tag, scope);
    if (typeof term.constant === 'string') scope.expectPart(term.constant, part, tag.start);
    term = {
      ...fieldTerm(expectType(term, 'entity', scope), part, tag, path, scope),
      start: root.start,
    };
  }
  return term;
}

/** Takes from `path` what it uses. */
function rootTerm(root: Syntax, path: Identifier[], scope: Scope, isEntity: boolean): Term {
  const { start } = root;
  if (root.type === 'Literal' && typeof root.value === 'string')
    return entityTerm(root.value, start, scope);
  if (root.type !== 'Identifier') throw new Mistake(start, 'expected the name of an entity');

  const { name } = root;
  if (name === 'event' && (scope.event !== undefined || !scope.has('Entity', name))) {
    return eventTerm(start, path, scope);
  }
  if (name === 'each' && scope.each) return { type: 'entity', start, compute: scope.each };
  const isVariable = scope.variables.has(name);
  if (isEntity || path.length > 0) {
    if (!isVariable || isEntityName(name, scope)) return entityTerm(name, start, scope);
  }
  if (isVariable) return variableTerm(name, start, scope);
  if (isEntityName(name, scope)) return entityTerm(name, start, scope);

  const otherwise = `declare it with <Variable>, or for text write '${name}'`;
  const advice = didYouMean(
    name,
    [...scope.variables.keys(), ...scope.namesOf('Entity')],
    otherwise,
  );
  throw new Mistake(start, `no Variable is named ${quote(name)}${advice}`);
}

function variableTerm(name: string, start: number, scope: Scope): Term {
  scope.noteUse('Variable', name, start);
  return {
    type: scope.variables.get(name)!,
    start,
    compute: (world) => getVariable(world, name),
    refusal: (value) =>
      typeof value === 'string' && value.length > MAX_TEXT_LENGTH
        ? `expected at most ${MAX_TEXT_LENGTH} characters`
        : undefined,
    store: (world, _event, value) => setVariable(world, name, value as Literal),
  };
}

export function isEntityName(name: string, scope: Scope): boolean {
  return name === 'player' || scope.has('Entity', name);
}

/** `player` is the player's entity, unless another has that name. */
function entityTerm(name: string, start: number, scope: Scope): Term {
  if (!isEntityName(name, scope)) {
    const kind = (['Group', 'Prefab'] as const).find((each) => scope.has(each, name));
    const advice = kind
      ? `; only a ${kind} has that name`
      : didYouMean(name, scope.namesOf('Entity'));
    throw new Mistake(start, `no Entity is named ${quote(name)}${advice}`);
  }
  const isNamed = scope.has('Entity', name);
  if (isNamed) scope.noteUse('Entity', name, start);
  return {
    type: 'entity',
    start,
    constant: name,
    compute(world): EntityRef | undefined {
      const entity = isNamed ? world.find(name) : world.resolve(world.player);
      return entity === undefined ? undefined : world.refer(entity);
    },
  };
}

// The event

const COMMON_TYPES = { time: 'number', isSwapped: 'flag' } as const;
const PARTY_TYPES = { entity: 'entity', other: 'entity' } as const;

/** A name as short as `x` is near to any other. */
const MIN_SLIP_LENGTH = 4;

function eventTerm(start: number, path: Identifier[], scope: Scope): Term {
  if (scope.event === undefined) throw new Mistake(start, 'there is an event only inside <On>');
  const key = path.shift();
  if (!key) throw new Mistake(start, 'expected a field of the event, such as event.entity');

  const type = eventFieldType(key, scope.event);
  const hasAxis = type === 'vector' || (type === 'any' && /^[xyz]$/i.test(path[0]?.name ?? ''));
  const axis = hasAxis ? takeAxis(key, path) : undefined;
  const fail = failure(key.start, scope);
  return {
    type: hasAxis ? 'number' : type,
    start,
    whyFixed: 'an event cannot be changed',
    compute(_world, event) {
      const { fields } = event!;
      if (!Object.hasOwn(fields, key.name)) {
        return type === 'any' ? fail(`the event has no field ${quote(key.name)}`) : undefined;
      }
      const whole = fields[key.name];
      const value = axis === undefined ? whole : Array.isArray(whole) ? whole[axis] : NaN;
      if (typeof value === 'object' || Number.isNaN(value)) {
        fail(`event.${key.name} is not ${hasAxis ? 'a vector' : 'a number, flag, text or entity'}`);
      }
      if (type === 'entity' && value === NO_ENTITY) return undefined;
      return axis === 2 && scope.isLeftHanded ? 0 - value : value;
    },
  };
}

/** TypeScript's types are gone by now, so an event without `types` may have any field. */
function eventFieldType({ name, start }: Identifier, event: string): Term['type'] | 'vector' {
  const kinds = eventTypesNamed(event);
  const declared: Record<string, Term['type'] | 'vector'> = Object.assign(
    {},
    ...kinds.map(
      ({ types, reported = [] }) =>
        types ?? { ...Object.fromEntries(reported.map((key) => [key, 'any'])), ...PARTY_TYPES },
    ),
    COMMON_TYPES,
  );
  if (Object.hasOwn(declared, name)) return declared[name];

  const known = Object.keys(declared);
  const isOpen = kinds.length === 0 || kinds.some(({ types }) => !types);
  if (isOpen && !(name.length >= MIN_SLIP_LENGTH && nearest(name, known))) return 'any';
  const advice = didYouMean(name, known, `expected ${oneOf(known)}`);
  const remedy = isOpen ? ' If it has both, list both in its `reported`' : '';
  throw new Mistake(
    start,
    `the event ${quote(event)} has no field ${quote(name)}${advice}${remedy}`,
  );
}
