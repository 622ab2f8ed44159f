/** Checks XML against the grammar, and turns it into nodes with their defaults filled in. */
import type { ElementNode } from '../../ecs/element';
import { Prefab } from '../elements/entities';
import { MAX_DEPTH } from '../limits';
import { Refusal } from '../problems';
import { quote, whereIs } from '../wording';
import { attributeOf } from '../xml/parse';
import type { XmlAttribute, XmlElement } from '../xml/parse';
import { Attributes } from './attributes';
import type { ReadContext } from './attributes';
import type { Rule } from './grammar';
import { misplacedTag, unknownTag } from './unexpected';

export interface LevelNode extends ElementNode {
  readonly children: readonly LevelNode[];
  /** False if it or anything in it has an error, so that building it could only repeat that. */
  readonly isSound: boolean;
  /** Counts nested elements and the prefabs that they build on. */
  readonly depth: number;
}

/** What an element starts from: a prefab, or that prefab's component of the same tag. */
type Base = LevelNode | 'unknown' | undefined;

export class Reader {
  private readonly prefabElements = new Map<string, XmlElement>();
  /** Prefabs are read when first used. One that is still being read has no node yet. */
  private readonly prefabNodes = new Map<XmlElement, LevelNode | undefined>();
  private nesting = 0;

  constructor(private readonly context: ReadContext) {}

  /** Reads the attributes of a `<level>`, without its children. */
  readRoot(root: XmlElement): LevelNode {
    return this.read({ ...root, children: [] }, this.context.grammar.root);
  }

  readContents(elements: readonly XmlElement[]): LevelNode[] {
    for (const element of elements.toReversed()) {
      const isPrefab = this.context.grammar.find(element.tag)?.declaration === Prefab;
      const name = isPrefab && attributeOf(element, 'name')?.value;
      if (name) this.prefabElements.set(name, element);
    }
    return this.readChildren(elements, this.context.grammar.root);
  }

  private read(element: XmlElement, rule: Rule, base = this.prefabOf(element, rule)): LevelNode {
    const { problems } = this.context;
    const { declaration } = rule;
    const errorsBefore = problems.errorCount;
    const known = base === 'unknown' ? undefined : base;

    const inherited = known?.declaration === Prefab ? { ...known.values, name: '' } : known?.values;
    const attributes = new Attributes(element, rule, this.context, inherited);
    if (base !== 'unknown') attributes.reportMissing();

    this.checkDepth(++this.nesting, element);
    const own = this.readChildren(element.children, rule, base);
    this.nesting--;

    const children = known ? this.inherit(known.children, own) : own;
    const below = known ? [known, ...own] : own;
    const depth = 1 + below.reduce((deepest, node) => Math.max(deepest, node.depth), 0);
    this.checkDepth(depth, element);

    const { values, given } = attributes;
    const isSound = problems.errorCount === errorsBefore && base !== 'unknown';
    const node = { declaration, values, children, place: element.place, given, depth, isSound };
    if (isSound && declaration.type === 'element') {
      declaration.check?.(node, (message, key = '', culprit = node) => {
        problems.error(culprit.given.get(key) ?? culprit.place, message);
        node.isSound = false;
      });
    }
    return node;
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

    const isKnown = ({ name }: XmlAttribute): boolean => rule.attributes.has(name.toLowerCase());
    const mayBeMisspelt = element.attributes.some(
      (each) => !isKnown(each) && this.prefabElements.has(each.value),
    );
    return mayBeMisspelt ? 'unknown' : undefined;
  }

  private resolvePrefab({ value, place }: XmlAttribute): Base {
    const element = this.prefabElements.get(value);
    if (!element) return 'unknown';
    if (this.prefabNodes.has(element) && !this.prefabNodes.get(element)) {
      this.context.problems.error(place, `prefab: using ${quote(value)} here makes a cycle`);
      return 'unknown';
    }

    this.checkDepth(++this.nesting, element);
    const node = this.readPrefab(element);
    this.nesting--;
    return node.isSound ? node : 'unknown';
  }

  /** A component replaces the prefab's own; rows of lists and nested entities are added. */
  private inherit(inherited: readonly LevelNode[], own: LevelNode[]): readonly LevelNode[] {
    if (own.length === 0) return inherited;
    const singles = own.filter(
      ({ declaration }) => this.context.grammar.find(declaration.tag)!.once,
    );
    const replaced = new Set(singles.map(({ declaration }) => declaration));
    return [...inherited.filter(({ declaration }) => !replaced.has(declaration)), ...own];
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
    if (name) this.context.names.excuseName(name.value);
    for (const child of element.children) this.excuseNamesIn(child);
  }
}

function partOf(base: Base, { declaration }: Rule): Base {
  if (base === 'unknown') return base;
  return base?.children.find((child) => child.declaration === declaration);
}
