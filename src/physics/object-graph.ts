/**
 * Turns objects that refer to each other into plain data, and back. Every field is copied unless its
 * class leaves it out, so one that is added later cannot be forgotten.
 */

/** How the instances of one class are copied. */
export interface Kind<Instance extends object = object> {
  readonly prototype: Instance;
  /** Scratch, and what `revive` makes again. */
  readonly omit?: readonly string[];
  /** For an instance that has no fields to copy: what `create` needs instead. */
  save?(instance: Instance): unknown;
  /** Without it, an instance starts with no fields. One from its constructor is quicker in use. */
  create?(saved: unknown): Instance;
  /** False for values that would make its code run without end. `checkGraph` checks only their types. */
  isSound?(instance: Instance): boolean;
  /** Runs once every object has its fields. */
  revive?(instance: Instance): void;
}

/** By the names that nodes give them. */
export type Kinds = Readonly<Record<string, Kind>>;

export function kind<Instance extends object>(
  { prototype }: { prototype: Instance },
  rest: Omit<Kind<Instance>, 'prototype'> = {},
): Kind<Instance> {
  return { prototype, ...rest };
}

export interface GraphSchema {
  readonly kinds: Kinds;
  /** Objects that are referred to, and not copied. */
  readonly shared: readonly object[];
}

/** A primitive, or `[n]` for node n, or `[~n]` for shared object n. */
type Value = number | string | boolean | null | undefined | [number];
/** A typed array, or the name of a kind and then the values that it holds. */
type Node = Float64Array | Uint8Array | [kind: string, ...values: unknown[]];

export interface SavedGraph {
  /** For each kind, the fields that its nodes' values stand for. */
  readonly fields: Readonly<Record<string, readonly string[]>>;
  /** The roots come first. */
  readonly nodes: readonly Node[];
}

type Fields = Record<string, unknown>;

export function saveGraph(roots: readonly object[], { kinds, shared }: GraphSchema): SavedGraph {
  const names = namesOf(kinds);
  const numbers = new Map<object, number>(shared.map((object, index) => [object, ~index]));
  const objects: object[] = [];
  const fields: Record<string, string[]> = {};

  function encode(value: unknown): Value {
    if (value !== Object(value)) return value as Value;
    let number = numbers.get(value as object);
    if (number === undefined) {
      number = objects.push(value as object) - 1;
      numbers.set(value as object, number);
    }
    return [number];
  }

  function listNode(name: string, values: readonly unknown[]): Node {
    const node: Node = [name];
    for (let index = 0; index < values.length; index++) node.push(encode(values[index]));
    return node;
  }

  function nodeOf(object: object): Node {
    if (object instanceof Float64Array || object instanceof Uint8Array) return object.slice();
    if (Array.isArray(object)) return listNode('Array', object);
    if (object instanceof Map) return listNode('Map', keysAndValues(object));
    const prototype = Object.getPrototypeOf(object);
    if (prototype === Object.prototype)
      return listNode('Object', keysAndValues(Object.entries(object)));

    const name = names.get(prototype);
    if (!name) throw new Error(`${object.constructor.name} is not listed as a kind`);
    const { save } = kinds[name];
    if (save) return [name, save(object)];

    const node: Node = [name];
    for (const key of (fields[name] ??= fieldsOf(kinds[name], object)))
      node.push(encode((object as Fields)[key]));
    return node;
  }

  roots.forEach(encode);
  const nodes: Node[] = [];
  // The list grows as it is gone through. Recursion would overflow the stack in a large pile.
  for (let index = 0; index < objects.length; index++) nodes.push(nodeOf(objects[index]));
  return { fields, nodes };
}

/** Fills `roots` in place, and makes every other object anew. */
export function restoreGraph(
  roots: readonly object[],
  { fields, nodes }: SavedGraph,
  { kinds, shared }: GraphSchema,
): void {
  const objects = nodes.map((node, index) => roots[index] ?? createObject(node, kinds));

  function decode(value: unknown): unknown {
    if (!Array.isArray(value)) return value;
    return value[0] < 0 ? shared[~value[0]] : objects[value[0]];
  }

  nodes.forEach((node, index) => {
    if (!Array.isArray(node)) return;
    const [name] = node;
    const object = objects[index] as Fields;
    if (Array.isArray(object)) {
      for (let at = 1; at < node.length; at++) object.push(decode(node[at]));
    } else if (object instanceof Map) {
      for (let at = 1; at < node.length; at += 2)
        object.set(decode(node[at]), decode(node[at + 1]));
    } else if (name === 'Object') {
      for (let at = 1; at < node.length; at += 2) object[node[at] as string] = decode(node[at + 1]);
    } else {
      fields[name]?.forEach((key, at) => (object[key] = decode(node[1 + at])));
    }
  });
  nodes.forEach((node, index) => {
    if (!Array.isArray(node)) return;
    const { isSound, revive } = kinds[node[0]] ?? {};
    if (isSound?.(objects[index]) === false) throw new Error(`physics is damaged at ${node[0]}`);
    revive?.(objects[index]);
  });
}

const knownNames = new WeakMap<Kinds, Map<object, string>>();

/** By prototype. */
function namesOf(kinds: Kinds): Map<object, string> {
  let names = knownNames.get(kinds);
  if (!names) {
    names = new Map(Object.entries(kinds).map(([name, { prototype }]) => [prototype, name]));
    knownNames.set(kinds, names);
  }
  return names;
}

function keysAndValues(entries: Iterable<[unknown, unknown]>): unknown[] {
  const list: unknown[] = [];
  for (const [key, value] of entries) list.push(key, value);
  return list;
}

function createObject(node: Node, kinds: Kinds): object {
  if (!Array.isArray(node)) return node.slice();
  const [name, saved] = node;
  if (name === 'Array') return [];
  if (name === 'Map') return new Map();
  if (name === 'Object') return {};
  return kinds[name].create?.(saved) ?? Object.create(kinds[name].prototype);
}

function fieldsOf({ omit = [] }: Kind, instance: object): string[] {
  return Object.keys(instance).filter((key) => !omit.includes(key));
}
