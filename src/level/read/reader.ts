/** Checks XML against the grammar, and turns it into nodes with their defaults filled in. */
import type { ElementNode, Place } from '../../ecs/element';
import { EVENT_PARTIES } from '../../ecs/expression';
import type { AnyField } from '../../ecs/fields';
import { isRequired } from '../../ecs/values';
import { BadValue, complainOf, Refusal, type Problems } from '../diagnostic';
import { Include, Prefab } from '../elements';
import type { LevelFiles } from '../files';
import { MAX_DEPTH } from '../limits';
import { nearest, quote, whereIs } from '../wording';
import { attributeOf, type XmlAttribute, type XmlElement } from '../xml/parse';
import { misplacedTag, unknownAttribute, unknownTag } from './grammar';
import type { AttributeRule, Grammar, Rule } from './grammar';
import type { Names } from './names';
import { readPart, readValue, withPart, type VectorField } from './values';

/** An element as the reader leaves it. */
export interface LevelNode extends ElementNode {
  readonly children: readonly LevelNode[];
  /** False if it or anything in it has an error, so that building it could only repeat that. */
  readonly isSound: boolean;
  /** Counts nested elements and the prefabs that they build on. */
  readonly depth: number;
}

export interface ReadContext {
  readonly grammar: Grammar;
  readonly problems: Problems;
  readonly names: Names;
  readonly files: LevelFiles;
  readonly leftHandedFiles: ReadonlySet<string>;
}

/**
 * What an element starts from: a prefab, or that prefab's component of the same tag. It is
 * `unknown` if a mistake hides it, and then nothing can be called missing.
 */
type Base = LevelNode | 'unknown' | undefined;

export class Reader {
  private readonly prefabElements = new Map<string, XmlElement>();
  /** Prefabs are read when first used. One that is still being read has no node yet. */
  private readonly prefabNodes = new Map<XmlElement, LevelNode | undefined>();
  /** How deep the reader is in elements, and in prefabs that they made it read first. */
  private nesting = 0;

  constructor(private readonly context: ReadContext) {}

  /** Reads the attributes of a `<level>`, without its children. */
  readRoot(root: XmlElement): LevelNode {
    return this.read({ ...root, children: [] }, this.context.grammar.root);
  }

  readContents(elements: readonly XmlElement[]): LevelNode[] {
    for (const element of elements) {
      const isPrefab = this.context.grammar.find(element.tag)?.declaration === Prefab;
      const name = isPrefab && attributeOf(element, 'name')?.value;
      if (name && !this.prefabElements.has(name)) this.prefabElements.set(name, element);
    }
    return this.readChildren(elements, this.context.grammar.root);
  }

  private read(element: XmlElement, rule: Rule, prefabPart?: Base): LevelNode {
    const { problems } = this.context;
    this.checkDepth(++this.nesting, element);
    const base = prefabPart ?? this.prefabOf(element, rule);
    const known = base === 'unknown' ? undefined : base;
    const errorsBefore = problems.errorCount;

    const attributes = new Attributes(element, rule, this.context, known && valuesFrom(known));
    if (base !== 'unknown') attributes.reportMissing();
    const own = this.readChildren(element.children, rule, base);
    this.nesting--;

    const node = {
      declaration: rule.declaration,
      place: element.place,
      values: attributes.values,
      given: attributes.given,
      children: known ? this.joinChildren(known, own) : own,
      depth: 1 + own.reduce((deepest, { depth }) => Math.max(deepest, depth), known?.depth ?? 0),
      isSound: problems.errorCount === errorsBefore && base !== 'unknown',
    };
    this.checkDepth(node.depth, element);
    node.isSound &&= this.passesOwnCheck(node);
    return node;
  }

  private passesOwnCheck(node: LevelNode): boolean {
    const { problems } = this.context;
    const errorsBefore = problems.errorCount;
    if (node.declaration.type === 'element') {
      node.declaration.check?.(node, complainOf(node, problems.error.bind(problems)));
    }
    return problems.errorCount === errorsBefore;
  }

  private readChildren(elements: readonly XmlElement[], parent: Rule, base?: Base): LevelNode[] {
    const nodes: LevelNode[] = [];
    const singles = new Map<Rule, XmlElement>();
    for (const element of elements) {
      const rule = this.context.grammar.find(element.tag);
      if (!rule || !parent.children.has(rule)) {
        this.reportOutOfPlace(element, parent, rule);
        continue;
      }

      const first = singles.get(rule);
      if (first) {
        const where = whereIs(first.place, element.place);
        const message = `<${parent.tag}> takes one <${rule.tag}>, and has it on ${where}`;
        this.context.problems.error(element.place, message);
      } else if (rule.once) singles.set(rule, element);

      if (rule.declaration === Prefab) nodes.push(this.readPrefab(element));
      else nodes.push(this.read(element, rule, rule.once ? partOf(base, rule) : undefined));
    }
    return nodes;
  }

  private checkDepth(depth: number, { place }: XmlElement): void {
    if (depth <= MAX_DEPTH) return;
    throw new Refusal(place, `prefabs nest elements deeper than the limit of ${MAX_DEPTH}`);
  }

  private reportOutOfPlace(element: XmlElement, parent: Rule, rule?: Rule): void {
    const message = rule
      ? misplacedTag(rule, parent)
      : unknownTag(element.tag, parent, this.context.grammar);
    this.context.problems.error(element.place, message);
    this.excuseNamesIn(element);
  }

  private excuseNamesIn(element: XmlElement): void {
    const name = attributeOf(element, 'name');
    if (name) this.context.names.excusedNames.add(name.value);
    const wasMeantToInclude = /\.xml$/i.test(attributeOf(element, 'file')?.value ?? '');
    if (wasMeantToInclude) this.context.names.isAllExcused = true;
    for (const child of element.children) this.excuseNamesIn(child);
  }

  // Inheritance from prefabs

  private readPrefab(element: XmlElement): LevelNode {
    if (!this.prefabNodes.has(element)) {
      this.prefabNodes.set(element, undefined);
      this.prefabNodes.set(element, this.read(element, this.context.grammar.find(Prefab.tag)!));
    }
    return this.prefabNodes.get(element)!;
  }

  /** Only entities inherit; to other elements `prefab` is an attribute like any other. */
  private prefabOf(element: XmlElement, rule: Rule): Base {
    if (rule.fields.prefab !== Prefab.fields.prefab) return undefined;
    const attribute = attributeOf(element, 'prefab');
    if (attribute) return this.resolvePrefab(attribute);

    const mayBeMisspelt = element.attributes.some(
      ({ name, value }) =>
        !rule.attributes.has(name.toLowerCase()) && this.prefabElements.has(value),
    );
    return mayBeMisspelt ? 'unknown' : undefined;
  }

  /** A component replaces the prefab's own; rows of lists and child entities are added. */
  private joinChildren(base: LevelNode, own: readonly LevelNode[]): readonly LevelNode[] {
    if (own.length === 0) return base.children;
    const tags = own.map(({ declaration }) => declaration.tag);
    const replaced = new Set(tags.filter((tag) => this.context.grammar.find(tag)!.once));
    return [...base.children.filter(({ declaration }) => !replaced.has(declaration.tag)), ...own];
  }

  private resolvePrefab({ value, place }: XmlAttribute): Base {
    const element = this.prefabElements.get(value);
    if (!element) return 'unknown';
    if (this.prefabNodes.has(element) && !this.prefabNodes.get(element)) {
      this.context.problems.error(place, `prefab: using ${quote(value)} here makes a cycle`);
      return 'unknown';
    }
    const node = this.readPrefab(element);
    return node.isSound ? node : 'unknown';
  }
}

/** A prefab keeps its name to itself. */
function valuesFrom({ declaration, values }: LevelNode): object {
  return declaration === Prefab ? { ...values, name: undefined } : values;
}

function partOf(base: Base, { declaration }: Rule): Base {
  if (base === 'unknown') return base;
  return base?.children.find((child) => child.declaration === declaration);
}

// Attributes

/** Attributes that are meant for editors and validators. */
const XML_ATTRIBUTE = /^(?:xmlns$|xmlns:|xsi:|xml:)/i;

/** Reads the attributes of one element, over the defaults and what it inherits from a prefab. */
class Attributes {
  readonly values: Record<string, unknown>;
  readonly given = new Map<string, Place>();
  private readonly seen: AttributeRule[] = [];

  constructor(
    private readonly element: XmlElement,
    private readonly rule: Rule,
    private readonly context: ReadContext,
    inherited?: object,
  ) {
    this.values = { ...rule.defaults, ...inherited };
    // Keys go last, since `codeType` says how to read them.
    const isKeys = (attribute: XmlAttribute): number =>
      Number(this.ruleFor(attribute.name)?.field.kind === 'keys');
    for (const attribute of element.attributes.toSorted((a, b) => isKeys(a) - isKeys(b))) {
      const known = this.ruleFor(attribute.name);
      if (known) this.read(attribute, known);
      else if (!XML_ATTRIBUTE.test(attribute.name)) this.reportUnknown(attribute);
    }
  }

  reportMissing(): void {
    const { problems, names } = this.context;
    for (const [key, field] of Object.entries(this.rule.fields)) {
      if (!isRequired(field) || this.values[key] !== undefined || this.given.has(key)) continue;
      problems.error(this.element.place, `<${this.rule.tag}> needs the attribute ${key}`);
      if (field.kind === 'name') names.excusedKinds.add(field.of);
    }
  }

  private ruleFor(name: string): AttributeRule | undefined {
    return this.rule.attributes.get(name.toLowerCase());
  }

  private read(attribute: XmlAttribute, known: AttributeRule): void {
    try {
      this.checkNotRepeated(known);
      this.given.set(known.key, this.given.get(known.key) ?? attribute.place);
      this.values[known.key] = this.link(this.parse(attribute, known), known.field, attribute);
    } catch (error) {
      if (!(error instanceof BadValue)) throw error;
      this.context.problems.error(attribute.place, `${attribute.name}: ${error.message}`);
      if (known.field.kind === 'name') this.context.names.excusedKinds.add(known.field.of);
    }
  }

  private checkNotRepeated(known: AttributeRule): void {
    if (this.seen.includes(known)) throw new BadValue(`${known.name} is given twice`);

    const isWhole = (rule: AttributeRule): boolean => rule.axis === undefined;
    const others = this.seen.filter(({ key }) => key === known.key);
    this.seen.push(known);
    // Only the first attribute in the other form is blamed.
    if (others.length > 0 && others.every((other) => isWhole(other) !== isWhole(known))) {
      throw new BadValue(`${known.key} is given both whole and in parts; use one form`);
    }
  }

  private parse({ value, place }: XmlAttribute, { key, field, axis }: AttributeRule): unknown {
    const isLeftHanded = this.context.leftHandedFiles.has(place.file);
    if (axis === undefined) {
      return readValue(value, field, { isLeftHanded, codeType: this.values.codeType });
    }
    const part = readPart(value, field as VectorField, axis, isLeftHanded);
    return withPart(this.values[key], field as VectorField, axis, part);
  }

  /** Notes the names that a value declares or uses, and finds the file that it names. */
  private link(value: unknown, field: AnyField, attribute: XmlAttribute): unknown {
    const { names, files } = this.context;
    const { value: text, place } = attribute;
    if (text === '') return value;

    if (field.kind === 'name') {
      if (field.of === 'controller' && /\s/.test(text)) {
        throw new BadValue(`${quote(text)} has a space, but spaces separate controllers' names`);
      }
      names.declare(field.of, text, place);
    }
    if (field.kind === 'entity') names.use('Entity', text, attribute);
    if (field.kind === 'reference' || field.kind === 'references') {
      for (const name of [value as string].flat()) {
        if (!field.orEvent || !EVENT_PARTIES.includes(name)) names.use(field.of, name, attribute);
      }
    }
    if (field.kind !== 'file' || this.rule.declaration === Include) return value;

    const lookup = files.asset(text, place.file);
    if ('failure' in lookup) throw new BadValue(lookup.failure);
    return lookup.path;
  }

  private reportUnknown({ name, value, place }: XmlAttribute): void {
    const { problems, grammar } = this.context;
    problems.error(place, unknownAttribute(name, this.rule, grammar));

    // A slip in `name` should not also make it missing, and each use of it unknown.
    const meant = this.ruleFor(nearest(name, this.rule.attributes.keys()) ?? '');
    if (meant && !this.given.has(meant.key)) this.given.set(meant.key, place);
    if (meant?.field.kind === 'name') this.context.names.excusedNames.add(value);
  }
}
