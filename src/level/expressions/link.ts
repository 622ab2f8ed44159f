/** Compiles each expression and `${…}` of a level in its place, once all its names are known. */
import type { Component } from '../../ecs/component';
import type { Controller } from '../../ecs/controller';
import { nodesOf, type Declaration, type ElementNode, type Place } from '../../ecs/element';
import { eventTypesNamed } from '../../ecs/events';
import {
  EVENT_PARTIES,
  type Expression,
  type Template,
  type ValueType,
} from '../../ecs/expression';
import type { AnyField } from '../../ecs/fields';
import { Variable } from '../../elements/variable';
import type { Problems } from '../diagnostic';
import { isEntity } from '../elements';
import type { Names } from '../read/names';
import { quote } from '../wording';
import { placeInValue } from '../xml/parse';
import { compile, expectPrintable } from './compile';
import { Mistake, parseExpression } from './parse';
import { compilePath, isEntityName } from './paths';
import { expectType, failure, typeOfValue, type Compute, type Scope, type Term } from './term';

interface LinkContext {
  readonly declarations: readonly Declaration[];
  readonly names: Names;
  readonly problems: Problems;
  readonly leftHandedFiles: ReadonlySet<string>;
}

/** Replaces the values of those fields. */
export function linkExpressions(nodes: readonly ElementNode[], context: LinkContext): void {
  const linker = new Linker(nodes, context);
  for (const node of nodes) linker.link(node);
}

class Linker {
  private readonly variables = new Map<string, Term['type']>();
  private readonly parts: (Component | Controller)[];
  private entities?: Map<unknown, ElementNode>;

  constructor(
    private readonly nodes: readonly ElementNode[],
    private readonly context: LinkContext,
  ) {
    this.parts = context.declarations.filter((each) => each.type !== 'element');
    for (const name of context.names.excusedNames) this.variables.set(name, 'any');
    for (const { values } of nodesOf(nodes, Variable)) {
      if (values.name === undefined) continue;
      this.variables.set(
        values.name,
        values.value === undefined ? 'any' : typeOfValue(values.value),
      );
    }
  }

  /** `event` is that of the rule round the node. */
  link(node: ElementNode, event?: string): void {
    if (node.declaration.type !== 'element' || isEntity(node)) return;
    const values = node.values as Record<string, unknown>;
    const fields = Object.entries<AnyField>(node.declaration.fields);
    const trigger = fields.find(([, field]) => field.kind === 'reference' && field.of === 'event');
    const linked: Record<string, unknown> = {};
    if (trigger) {
      const written = String(values[trigger[0]] ?? '');
      linked[trigger[0]] = event = eventTypesNamed(written)[0]?.name ?? written;
    }
    for (const [key, field] of fields) {
      if (values[key] === undefined) continue;
      this.reporting(node, key, () => this.linkField(node, key, field, event, linked));
    }
    Object.assign(values, linked);
    for (const child of node.children) this.link(child, event);
  }

  private linkField(
    node: ElementNode,
    key: string,
    field: AnyField,
    event: string | undefined,
    linked: Record<string, unknown>,
  ): void {
    const value = node.values[key];
    const scope = (name = key): Scope => this.scopeOf(node, name, event);
    if (field.kind === 'template') linked[key] = compileTemplate(value as string, scope());

    if (field.kind === 'reference' || field.kind === 'references') {
      for (const name of [value as string].flat()) {
        if (field.orEvent && EVENT_PARTIES.includes(name)) compile(parse(name, scope()), scope());
      }
    }
    if (field.kind !== 'expression' || isTarget(node, key)) return;

    const { source } = value as Expression;
    const { assignedTo } = field;
    if (assignedTo === undefined) {
      linked[key] = compileExpression(source, field.type, scope());
      return;
    }
    const written = node.values[assignedTo] as Expression | undefined;
    const target =
      written &&
      this.reporting(node, assignedTo, () => compileTarget(written.source, scope(assignedTo)));
    linked[key] = compileExpression(source, target?.type ?? 'any', scope(), target);
    if (target) linked[assignedTo] = storing(written.source, target, scope());
  }

  private reporting<Result>(
    node: ElementNode,
    key: string,
    work: () => Result,
  ): Result | undefined {
    try {
      return work();
    } catch (error) {
      if (!(error instanceof Mistake)) throw error;
      const { names, problems } = this.context;
      // A declaration with a mistake of its own may have been meant to give the name.
      const kind = /^no (\w+) .*is named/.exec(error.message)?.[1];
      const isExcused = kind !== undefined && (names.isAllExcused || names.excusedKinds.has(kind));
      if (!isExcused)
        problems.error(this.placeIn(node, key, error.offset), `${key}: ${error.message}`);
      return undefined;
    }
  }

  private placeIn({ given, place }: ElementNode, key: string, offset: number): Place {
    const attribute = given.get(key);
    const source = this.context.problems.sources.get(place.file)!;
    return attribute ? placeInValue(source, attribute, offset) : place;
  }

  private scopeOf(node: ElementNode, key: string, event?: string): Scope {
    const { names, problems, leftHandedFiles } = this.context;
    const { kind, viewOnly = false } = node.declaration.fields[key];
    const placeAt = (offset: number): Place => this.placeIn(node, key, offset);
    return {
      variables: this.variables,
      parts: this.parts,
      event,
      isLeftHanded: leftHandedFiles.has(node.place.file),
      isForView: viewOnly || kind === 'template',
      namesOf: (of) => names.allOf([of]),
      has: (of, name) => names.has(of, name) || names.excusedNames.has(name),
      noteUse: (of, name) => names.markUsed(of, name),
      expectPart: (name, part, offset) => {
        if (!this.lacks(name, part)) return;
        problems.warn(placeAt(offset), `${key}: ${quote(name)} starts with no ${part.tag}`);
      },
      placeAt,
    };
  }

  /** Only a warning follows, since code may add the part later. */
  private lacks(name: string, part: Component | Controller): boolean {
    this.entities ??= new Map(
      this.nodes.flatMap(namedEntitiesIn).map((node) => [node.values.name, node]),
    );
    const entity = this.entities.get(name);
    if (!entity) return false;
    if (part.type === 'component') {
      return part.authored && !entity.children.some(({ declaration }) => declaration === part);
    }
    const controllers = entity.values.controller as string[];
    return !this.nodes.some(
      ({ declaration, values }) =>
        declaration === part && controllers.includes(values.name as string),
    );
  }
}

function namedEntitiesIn(node: ElementNode): ElementNode[] {
  if (isEntity(node)) return node.values.name ? [node] : [];
  return node.children.flatMap(namedEntitiesIn);
}

function isTarget({ declaration }: ElementNode, key: string): boolean {
  return Object.values(declaration.fields).some(
    (field) => field.kind === 'expression' && field.assignedTo === key,
  );
}

function isNameIn(scope: Scope): (name: string) => boolean {
  return (name) =>
    scope.variables.has(name) ||
    isEntityName(name, scope) ||
    scope.has('Group', name) ||
    scope.has('Prefab', name);
}

function parse(source: string, scope: Scope): ReturnType<typeof parseExpression>['syntax'] {
  return parseExpression(source, isNameIn(scope)).syntax;
}

export function compileExpression(
  source: string,
  type: ValueType | 'any' | undefined,
  scope: Scope,
  target?: Term,
): Expression {
  const term = compile(parse(source, scope), scope, type === 'entity');
  if (type === undefined) expectPrintable(term);
  const compute =
    type === undefined || type === 'any' ? term.compute : expectType(term, type, scope);
  const refusal = term.constant !== undefined && target?.refusal?.(term.constant);
  if (refusal) throw new Mistake(term.start, refusal);
  return { source, compute: finite(compute, term.start, scope) };
}

/** A field may be infinite, to stand for "never" or "no limit", but no result may. */
function finite(compute: Compute<unknown>, start: number, scope: Scope): Compute<unknown> {
  const fail = failure(start, scope);
  return (world, event) => {
    const value = compute(world, event);
    return typeof value === 'number' && !Number.isFinite(value)
      ? fail(`the result is ${value}`)
      : value;
  };
}

export function compileTarget(source: string, scope: Scope): Term {
  const syntax = parse(source, scope);
  const isPath = syntax.type === 'Identifier' || syntax.type === 'MemberExpression';
  const term = isPath ? compilePath(syntax, scope) : undefined;
  if (term?.store) return term;
  const reason = term?.whyFixed ?? 'expected a variable, or a field such as player.RigidBody.mass';
  throw new Mistake(0, `${quote(source)} cannot be set; ${reason}`);
}

/** Its faults stand on the expression that gives the value, whose `scope` this is. */
function storing(source: string, target: Term, scope: Scope): Expression {
  const fail = failure(0, scope);
  return {
    source,
    compute: target.compute,
    store(world, event, value) {
      const refusal =
        value === undefined
          ? 'an entity or a field that the value needs is not there'
          : target.refusal?.(value);
      if (refusal) fail(`${source} was not set: ${refusal}`);
      target.store!(world, event, value);
    },
  };
}

export function compileTemplate(text: string, scope: Scope): Template {
  if (!text.includes('${')) return text;
  const parts: (string | Expression)[] = [];
  const plain = (from: number, to?: number): string =>
    text
      .slice(from, to)
      .split(/[^\S\n]*\n[^\S\n]*/)
      .join(' ');
  let from = 0;
  for (let opener; (opener = text.indexOf('${', from)) >= 0;) {
    const { syntax, end } = parseExpression(text, isNameIn(scope), opener + 2, '}');
    const term = compile(syntax, scope);
    expectPrintable(term);
    const source = text.slice(opener + 2, end - 1);
    parts.push(plain(from, opener), { source, compute: finite(term.compute, term.start, scope) });
    from = end;
  }
  return [...parts, plain(from)];
}
