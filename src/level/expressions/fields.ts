/** Reads and sets the fields of components and controllers, in a level's units and within its bounds. */
import { Attached } from '../../components/attached';
import { modelOf, teleport } from '../../components/body';
import { Collider } from '../../components/collider';
import { RigidBody } from '../../components/rigid-body';
import { Transform } from '../../components/transform';
import { cellOf } from '../../ecs/column';
import { isList, type List } from '../../ecs/component';
import type { Entity, EntityRef } from '../../ecs/entity';
import type { ValueType } from '../../ecs/expression';
import type { AnyField } from '../../ecs/fields';
import { hasRows, type Part } from '../../ecs/snapshot';
import type { Table } from '../../ecs/table';
import { colorFromHex, isInDegrees } from '../../ecs/values';
import type { World } from '../../ecs/world';
import { fromEuler, toEuler } from '../../math/rotation';
import { degrees, radians } from '../../math/scalar';
import { quat, vec3, ZERO } from '../../math/vector';
import { BadValue } from '../diagnostic';
import { NEVER_DYNAMIC } from '../elements';
import { mirrorPart, rangeMissed, readValue, type VectorField } from '../read/values';
import { didYouMean, oneOf, quote } from '../wording';
import { Mistake, type Identifier } from './parse';
import { failure, type Compute, type Scope, type Term } from './term';

const TYPES: Partial<Record<AnyField['kind'], ValueType>> = {
  number: 'number',
  integer: 'number',
  vector: 'number',
  rotation: 'number',
  flag: 'flag',
  choice: 'text',
  color: 'text',
  text: 'text',
  entity: 'entity',
};

export function partNamed({ name, start }: Identifier, { parts }: Scope): Part {
  const part = parts.find(({ tag }) => isSameWord(tag, name));
  if (part) return part;

  const owners = parts.filter((each) => Object.hasOwn(fieldsOf(each), name));
  const advice =
    owners.length > 0
      ? `; did you mean ${oneOf(owners.slice(0, 3).map(({ tag }) => `${tag}.${name}`))}?`
      : didYouMean(
          name,
          parts.map(({ tag }) => tag),
        );
  throw new Mistake(start, `no component or controller has the tag ${quote(name)}${advice}`);
}

/** Takes `x`, `y` or `z` from the path. */
export function takeAxis(vector: Identifier, path: Identifier[]): number {
  const letter = path.shift();
  const axis = ['x', 'y', 'z'].indexOf(letter?.name.toLowerCase() ?? '');
  if (axis >= 0) return axis;
  throw new Mistake(
    (letter ?? vector).start,
    `${vector.name} has three parts; write ${vector.name}.x, .y or .z`,
  );
}

/** The field that the path goes on to after a tag. It takes what it uses from `path`. */
export function fieldTerm(
  owner: Compute<EntityRef>,
  part: Part,
  tag: Identifier,
  path: Identifier[],
  scope: Scope,
): Term {
  const written = path.shift();
  const [key, field] = fieldNamed(part, written ?? { ...tag, name: '' });
  const axis = field.kind === 'vector' || field.kind === 'rotation' ? takeAxis(written!, path) : 0;
  const { toLevel, toCode } = converterOf(field, axis, scope.isLeftHanded);
  const fail = failure(tag.start, scope);

  const term: Term = {
    type: TYPES[field.kind]!,
    start: tag.start,
    compute(world, event) {
      const entity = owner(world, event);
      if (entity === undefined || !world.has(entity, part)) return undefined;
      const value = read(world, world.idOf(entity), part, key, field);
      return value === undefined ? undefined : toLevel(value);
    },
    refusal: (value) => refusalOf(field, value),
  };
  if (!isSettable(part, key)) return { ...term, whyFixed: `the engine keeps ${part.tag}.${key}` };

  term.store = (world, event, value) => {
    const entity = world.resolve(owner(world, event) ?? 0);
    if (entity === undefined) return;
    if (!world.has(entity, part))
      fail(`${world.nameOf(entity) ?? 'the entity'} has no ${part.tag}`);
    const convert = (stored?: unknown): unknown => toCode(value, stored);
    const becomesDynamic = field === RigidBody.fields.type && convert() === 'dynamic';
    if (becomesDynamic && !mayBeDynamic(world, entity)) {
      fail('its shapes are not for dynamic bodies');
    }
    if (part === Transform && key !== 'scale' && world.has(entity, Attached)) {
      fail(`a nested entity follows its parent; set its Attached.${key} instead`);
    }
    write(world, entity, part, key, convert);
  };
  return term;
}

function isSameWord(a: string, b: string): boolean {
  return a.toLowerCase() === b.toLowerCase();
}

/** For a list, those of its rows too. */
function fieldsOf(part: Part): Record<string, AnyField> {
  const ofRows = hasRows(part) ? { ...part.row.fields, ...part.row.state } : {};
  return { ...part.fields, ...part.state, ...ofRows };
}

function isInRows(part: Part, key: string): part is List {
  return hasRows(part) && (key in part.row.fields || key in part.row.state);
}

function fieldNamed(part: Part, { name, start }: Identifier): [string, AnyField] {
  const { tag } = part;
  const all = Object.entries(fieldsOf(part));
  const found = all.find(([key]) => isSameWord(key, name));
  if (found && TYPES[found[1].kind]) return found;
  if (found)
    throw new Mistake(start, `${tag}.${found[0]} is of a kind that expressions cannot use`);

  const usable = all.filter(([, { kind }]) => TYPES[kind]).map(([key]) => key);
  const expected = `expected ${oneOf(usable) || 'none'}`;
  if (!name) throw new Mistake(start, `a field must follow ${tag}; ${expected}`);
  throw new Mistake(
    start,
    `${tag} has no field ${quote(name)}${didYouMean(name, usable, expected)}`,
  );
}

/** The state of lists and of the engine's own components holds indexes, which nothing could check. */
function isSettable(part: Part, key: string): boolean {
  // An entity could be made its own ancestor.
  if (part === Attached && key === 'parent') return false;
  if (isInRows(part, key)) return key in part.row.fields || part.authored;
  return part.type === 'controller' || key in part.fields || (part.authored && !isList(part));
}

/** The table that holds a field, and the entity's rows in it: one for each gun, say. */
function rowsOf(world: World, entity: Entity, part: Part, key: string): [Table, number[]] {
  const table = world.storage.table(part);
  if (part.type === 'controller') {
    return [table, world.controllers.find(entity, part).map(({ record }) => record.row)];
  }
  if (!isInRows(part, key)) return [table, [entity]];
  const { first, count } = table.read(entity) as Record<string, number>;
  return [world.storage.listTable(part), Array.from({ length: count }, (_, i) => first + i)];
}

/** Reads the first row. From the column, since taking a vector from a row would mark it dirty. */
function read(world: World, entity: Entity, part: Part, key: string, field: AnyField): unknown {
  const [{ columns }, [row]] = rowsOf(world, entity, part, key);
  if (row === undefined) return undefined;
  return cellOf(field, world.entities).read(columns[key] as unknown[], row);
}

/** Writes every row. Each keeps its own other parts of a vector. */
function write(
  world: World,
  entity: Entity,
  part: Part,
  key: string,
  convert: (stored: unknown) => unknown,
): void {
  const [table, rows] = rowsOf(world, entity, part, key);
  for (const index of rows) {
    const row = table.row(index) as Record<string, unknown>;
    row[key] = convert(row[key]);
  }
  if (part === Transform) teleport(world, entity, world.get(entity, Transform).position);
}

function mayBeDynamic(world: World, body: Entity): boolean {
  return (
    !world.has(body, Collider) ||
    !modelOf(world, body).shapes.some(({ kind }) => NEVER_DYNAMIC[kind])
  );
}

const PLAIN_TEXT = { isLeftHanded: false, codeType: undefined };

function refusalOf(field: AnyField, value: unknown): string | undefined {
  if (TYPES[field.kind] === 'number') {
    const expected = rangeMissed(value as number, field);
    return expected && `expected ${expected}, not ${value}`;
  }
  try {
    if (field.kind === 'choice' || field.kind === 'color')
      readValue(value as string, field, PLAIN_TEXT);
    return undefined;
  } catch (error) {
    if (error instanceof BadValue) return error.message;
    throw error;
  }
}

/** Between what a row holds and what an expression sees. */
interface Converter {
  toLevel(stored: unknown): unknown;
  toCode(value: unknown, stored: unknown): unknown;
}

function converterOf(field: AnyField, axis: number, isLeftHanded: boolean): Converter {
  switch (field.kind) {
    case 'vector':
    case 'rotation':
      return partConverter(field, axis, isLeftHanded);
    case 'color':
      return { toLevel: hexOf, toCode: colorFromHex };
    case 'choice':
      return { toLevel: same, toCode: (word: string) => readValue(word, field, PLAIN_TEXT) };
    case 'entity':
      return { toLevel: (reference) => reference || undefined, toCode: same };
    default:
      return isInDegrees(field)
        ? { toLevel: inDegrees, toCode: radians }
        : { toLevel: same, toCode: same };
  }
}

function partConverter(field: VectorField, axis: number, isLeftHanded: boolean): Converter {
  const isRotation = field.kind === 'rotation';
  const isAngle = isRotation || isInDegrees(field);
  const mirror = (part: number): number => (isLeftHanded ? mirrorPart(part, field, axis) : part);
  const partsOf = (stored?: number[]): vec3 =>
    isRotation && stored ? smallestAngles(stored) : vec3.clone(stored ?? ZERO);
  return {
    toLevel(stored: number[]) {
      const part = mirror(partsOf(stored)[axis]);
      return isAngle ? inDegrees(part) : part;
    },
    toCode(value: number, stored?: number[]) {
      const parts = partsOf(stored);
      parts[axis] = mirror(isAngle ? radians(value) : value);
      return isRotation ? fromEuler(quat.create(), parts) : parts;
    },
  };
}

/** Two sets of angles give each rotation. A turn of 120° about Y is also 180°, 60° and 180°. */
function smallestAngles(rotation: number[]): vec3 {
  const angles = toEuler(vec3.create(), rotation);
  const [x, y, z] = angles;
  const opposite = (angle: number): number => angle + (angle > 0 ? -Math.PI : Math.PI);
  const others = vec3.fromValues(opposite(x), -opposite(y), opposite(z));
  const sum = (parts: vec3): number => Math.abs(parts[0]) + Math.abs(parts[1]) + Math.abs(parts[2]);
  return sum(others) < sum(angles) ? others : angles;
}

/** Rounded, so that an angle that a level wrote as 30 equals 30. */
function inDegrees(angle: number): number {
  return Number(degrees(angle).toPrecision(14));
}

function hexOf(color: ArrayLike<number>): string {
  const bytes = Array.from(color, (part) =>
    Math.round(255 * part)
      .toString(16)
      .padStart(2, '0'),
  );
  return `#${bytes.join('')}`;
}

function same(value: unknown): unknown {
  return value;
}
