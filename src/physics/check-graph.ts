/**
 * Refuses a saved graph that `saveGraph` could not have made. It knows no class: what a field may
 * hold is learnt from a new instance, so a field that is added later is checked too.
 */
import type { GraphSchema, Kind, SavedGraph } from './object-graph';

type Node = SavedGraph['nodes'][number];
type Fields = Record<string, unknown>;

const PLAIN_KINDS = ['Array', 'Map', 'Object'];

/** Throws an error that names what is wrong. */
export function checkGraph(roots: readonly object[], graph: SavedGraph, schema: GraphSchema): void {
  new GraphCheck(roots, graph, schema).run();
}

function assertValid(isRight: unknown, what: string): asserts isRight {
  if (!isRight) throw new Error(`physics is damaged at ${what}`);
}

class GraphCheck {
  /** For each kind in use, an instance as its own code makes one, if there is a way to have one. */
  private readonly examples = new Map<string, Fields | undefined>();

  constructor(
    private readonly roots: readonly object[],
    private readonly graph: SavedGraph,
    private readonly schema: GraphSchema,
  ) {}

  run(): void {
    const { fields, nodes } = this.graph;
    assertValid(Array.isArray(nodes) && fields === Object(fields), 'its start');
    assertValid(nodes.length >= this.roots.length, 'its roots');
    nodes.forEach((node: unknown, index) => {
      const isNumbers = node instanceof Float64Array || node instanceof Uint8Array;
      assertValid(isNumbers || (Array.isArray(node) && this.isKind(node[0])), `node ${index}`);
    });
    nodes.forEach((node, index) => this.checkNode(node, this.roots[index]));
  }

  private isKind(name: unknown): boolean {
    if (typeof name !== 'string') return false;
    return PLAIN_KINDS.includes(name) || Object.hasOwn(this.schema.kinds, name);
  }

  private checkNode(node: Node, root?: object): void {
    const [name, ...values] = Array.isArray(node) ? node : ['Array'];
    const kind: Kind | undefined = this.schema.kinds[name];
    assertValid(!root || kind?.prototype === Object.getPrototypeOf(root), 'its roots');
    // The kind's own `create` reads these, and throws if it cannot.
    if (kind?.save) return assertValid(values.length === 1, name);

    assertValid(
      values.every((value) => this.isValue(value)),
      name,
    );
    if (kind) return this.checkInstance(name, kind, values, root);
    assertValid(name === 'Array' || values.length % 2 === 0, name);
    if (name !== 'Object') return;
    const keys = values.filter((_, index) => index % 2 === 0);
    assertValid(
      keys.every((key) => typeof key === 'string' && !(key in Object.prototype)),
      name,
    );
  }

  private checkInstance(name: string, kind: Kind, values: unknown[], root?: object): void {
    if (!this.examples.has(name)) this.checkFields(name, kind, root ?? kind.create?.(undefined));
    const example = this.examples.get(name);
    const keys = this.graph.fields[name];
    assertValid(values.length === keys.length, name);
    keys.forEach((key, at) =>
      assertValid(this.isLike(values[at], example?.[key]), `${name}.${key}`),
    );
  }

  /** None may hide a method, and none that the example has may be missing. */
  private checkFields(name: string, { prototype, omit = [] }: Kind, example?: object): void {
    const keys: unknown = this.graph.fields[name];
    const isField = (key: unknown): boolean =>
      typeof key === 'string' && !(key in prototype) && !omit.includes(key);
    assertValid(Array.isArray(keys) && keys.every(isField), `the fields of ${name}`);
    for (const key of Object.keys(example ?? {}))
      assertValid(keys.includes(key) || omit.includes(key), `${name}.${key}`);
    this.examples.set(name, example as Fields | undefined);
  }

  private isValue(value: unknown): boolean {
    if (!Array.isArray(value)) return value !== Object(value) && typeof value !== 'bigint';
    const [index] = value;
    const isInRange = index >= -this.schema.shared.length && index < this.graph.nodes.length;
    return value.length === 1 && Number.isInteger(index) && isInRange;
  }

  /** A field that starts unset may hold anything. */
  private isLike(value: unknown, example: unknown): boolean {
    if (example === undefined || example === null) return true;
    if (example !== Object(example)) return typeof value === typeof example;
    if (!Array.isArray(value)) return false;

    const [index] = value;
    const { shared } = this.schema;
    if (index < 0) return shared[~index].constructor === example.constructor;
    const node = this.graph.nodes[index];
    if (ArrayBuffer.isView(example))
      return (
        node.constructor === example.constructor && node.length === (example as Uint8Array).length
      );
    if (!Array.isArray(node)) return false;
    const { name } = example.constructor;
    return PLAIN_KINDS.includes(name) ? node[0] === name : !PLAIN_KINDS.includes(node[0]);
  }
}
