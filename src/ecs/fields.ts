/**
 * The kinds of field that a declaration can have. A field is plain data: storage, XML reading, the
 * XSD, the reference page, the state hash and the inspector all work from it.
 */
import type { quat, ReadonlyQuat, ReadonlyVec3, vec3 } from '../math/vector';
import type { EntityOrRef, EntityRef } from './entity';
import type { Expression, Template, ValueType, ValueTypes } from './expression';

/** What every kind of field takes. */
export interface FieldOptions<Value> {
  /** Shown in the editor, the reference and the inspector. */
  doc: string;
  /** As a level would write it, so angles are in degrees. */
  default?: Value;
  /** Read by the view alone, and left out of the state hash. */
  viewOnly?: boolean;
}

/** Bounds are in the level's units. */
export interface NumberOptions<Value> extends FieldOptions<Value> {
  /** Levels write `deg` and `deg/s` fields in degrees; code sees radians. */
  unit?: string;
  min?: number;
  max?: number;
  /** A lower bound that is itself refused, as 0 is for a mass. */
  above?: number;
}

/** Bounds hold for each part. */
export interface VectorOptions extends NumberOptions<ReadonlyVec3> {
  /**
   * What a left-handed level does to it. `polar` (the default: places, velocities, forces) flips z,
   * `axial` (torques, spins) flips x and y, and `none` (sizes) keeps it.
   */
  mirror?: 'polar' | 'axial' | 'none';
  /**
   * Whether the level editor lets it be dragged, as it does by default one that is called `position`.
   * In a component it is a point in the entity's axes, and elsewhere one in the world.
   */
  handle?: boolean;
  /** For that handle: the field that names an entity which it is an offset from, in world axes. By default, `mark`. */
  offsetFrom?: string;
}

/** For fields that declare or use names. */
export interface NameOptions<Value> extends FieldOptions<Value> {
  /** The kind of thing named: `Entity`, `Mesh`, `PhysicsModel`, `Prefab`, `controller`… or `Entity or Group`. */
  of: string;
  /** In a step: it also takes `event.entity` and `event.other`, which `step.find` knows. */
  orEvent?: boolean;
}

/** The default is as a level would write it. One that is `viewOnly` may not call `random`. */
export interface ExpressionOptions<
  Type extends ValueType = ValueType,
> extends FieldOptions<string> {
  /** Without this it is a number, a flag or text. */
  type?: Type;
  /** Another expression field, which must name a variable or a field. This one has its type. */
  assignedTo?: string;
}

/** The default lists controls as a level would: `'W PadA'`. */
export interface KeysOptions extends FieldOptions<string> {
  /** What the help card calls this action. */
  label?: string;
}

export type Range = readonly [min: number, max: number];
/** The value of a `keys` field, which `world.input` takes. */
export type Keys = readonly string[];

/** What a variable can hold. */
export type Literal = number | boolean | string;

interface OptionsByKind {
  number: NumberOptions<number>;
  integer: NumberOptions<number>;
  range: NumberOptions<Range>;
  flag: FieldOptions<boolean>;
  choice: FieldOptions<string> & { options: readonly string[] };
  vector: VectorOptions;
  rotation: FieldOptions<ReadonlyVec3>;
  color: FieldOptions<string>;
  text: FieldOptions<string>;
  template: FieldOptions<string>;
  expression: ExpressionOptions;
  literal: FieldOptions<Literal>;
  words: FieldOptions<readonly string[]>;
  numbers: FieldOptions<readonly number[]>;
  file: FieldOptions<string>;
  keys: KeysOptions;
  name: NameOptions<string>;
  reference: NameOptions<string>;
  references: NameOptions<readonly string[]>;
  entity: FieldOptions<string>;
}

export type FieldKind = keyof OptionsByKind;

/** Any field; checking `kind` narrows it. One with no default must be given, unless optional. */
export type AnyField = {
  [Kind in FieldKind]: OptionsByKind[Kind] & { kind: Kind; optional?: boolean };
}[FieldKind];

/** `Given` is what a level or prefab supplies, `Live` what a row shows, `Column` what stores it. */
export type Field<Given = unknown, Live = Given, Column = Given[]> = AnyField & {
  /** For the type checker alone. */
  readonly types?: { given: Given; live: Live; column: Column };
};

/** Fields by their names. */
export type Fields = Readonly<Record<string, Field<unknown, unknown, unknown>>>;
type Types<F extends Fields, Key extends keyof F> = NonNullable<F[Key]['types']>;

/** Fields as a level or a prefab gives them. */
export type Values<F extends Fields> = { [Key in keyof F]: Types<F, Key>['given'] };
/** Fields as code reads and writes them. A vector is a view of its column, good for this tick. */
export type Row<F extends Fields> = { -readonly [Key in keyof F]: Types<F, Key>['live'] };
export type Columns<F extends Fields> = { readonly [Key in keyof F]: Types<F, Key>['column'] };
export type ReadonlyColumns<F extends Fields> = {
  readonly [Key in keyof F]: Readonly<Types<F, Key>['column']>;
};

/** A number. One with no default must be given. */
export function number(options: NumberOptions<number>): Field<number, number, Float64Array> {
  return { kind: 'number', ...options };
}

/** A whole number of 32 bits. */
export function integer(options: NumberOptions<number>): Field<number, number, Int32Array> {
  return { kind: 'integer', ...options };
}

/** A least and a greatest value, such as `1 4`. One number stands for both. */
export function range(options: NumberOptions<Range>): Field<Range, Range, Float64Array> {
  return { kind: 'range', ...options };
}

/** True or false. The default is false. */
export function flag(options: FieldOptions<boolean>): Field<boolean, boolean, Uint8Array> {
  return { kind: 'flag', default: false, ...options };
}

/** One of a few words; the first is the default. The column holds the word's index. */
export function choice<const Word extends string>(
  words: readonly Word[],
  options: FieldOptions<NoInfer<Word>>,
): Field<Word, Word, Uint8Array> {
  return { kind: 'choice', options: words, default: words[0], ...options };
}

/** Three numbers. The default is zero. */
export function vector(options: VectorOptions): Field<ReadonlyVec3, vec3, Float64Array> {
  return { kind: 'vector', default: [0, 0, 0], ...options };
}

/** Euler angles in a level; a quaternion in code. */
export function rotation(
  options: FieldOptions<ReadonlyVec3>,
): Field<ReadonlyQuat, quat, Float64Array> {
  return { kind: 'rotation', default: [0, 0, 0], ...options };
}

/** `#rrggbb` in a level; sRGB parts from 0 to 1 in code. */
export function color(options: FieldOptions<string>): Field<ReadonlyVec3, vec3, Float32Array> {
  return { kind: 'color', default: '#ffffff', viewOnly: true, ...options };
}

/** Any text. */
export function text(options: FieldOptions<string>): Field<string> {
  return { kind: 'text', ...options };
}

/** Text that may hold `${…}`, for `fillIn`. Only elements, such as goals and actions, can have one. */
export function template(options: FieldOptions<string>): Field<Template> {
  return { kind: 'template', ...options };
}

/** An expression for `evaluate`, checked as the level loads. Only elements can have one. */
export function expression<Type extends ValueType>(
  options: ExpressionOptions<Type>,
): Field<Expression<ValueTypes[Type]>> {
  return { kind: 'expression', ...options };
}

/** Free words, separated by spaces. */
export function words(options: FieldOptions<readonly string[]>): Field<readonly string[]> {
  return { kind: 'words', default: [], ...options };
}

/** Any count of numbers, separated by spaces. Replace the list to change it. */
export function numbers(options: FieldOptions<readonly number[]>): Field<readonly number[]> {
  return { kind: 'numbers', default: [], ...options };
}

/** A number, a flag or text, by how it is written. */
export function literal(options: FieldOptions<Literal>): Field<Literal> {
  return { kind: 'literal', ...options };
}

/** A file beside the level or in `assets/`. The value is its key in the loaded level's `files`. */
export function file(options: FieldOptions<string>): Field<string> {
  return { kind: 'file', ...options };
}

/** Keys, buttons and stick directions, for `world.input`. */
export function keys(options: KeysOptions): Field<Keys> {
  return { kind: 'keys', ...options };
}

/** Declares a name, which must be unique among its kind of thing. */
export function name(options: NameOptions<string>): Field<string> {
  return { kind: 'name', ...options };
}

/** A name that the level must declare somewhere. The value is the name. */
export function reference(options: NameOptions<string>): Field<string> {
  return { kind: 'reference', ...options };
}

/** Several names that the level must declare, separated by spaces. */
export function references(options: NameOptions<readonly string[]>): Field<readonly string[]> {
  return { kind: 'references', default: [], ...options };
}

/** A name in a level, which becomes an `EntityRef` when its holder is spawned. */
export function entity(
  options: FieldOptions<string>,
): Field<string | EntityOrRef, EntityRef, Float64Array> {
  return { kind: 'entity', default: '', ...options };
}

/** Lets a level leave a field out, and code see `undefined` when it did. */
export function optional<Given, Live, Column extends Float64Array | Float32Array | unknown[]>(
  field: Field<Given, Live, Column>,
): Field<Given | undefined, Live | undefined, Column> {
  return { ...field, optional: true };
}
