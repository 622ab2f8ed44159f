/** Checks XML against the grammar, and turns it into nodes with their defaults filled in. */
import { Prefab } from '../elements/entities';
import { MAX_DEPTH } from '../limits';
import { Refusal } from '../problems';
import { whereIs } from '../wording';
import { attributeOf } from '../xml/parse';
import type { XmlElement } from '../xml/parse';
import { Attributes } from './attributes';
import type { ReadContext } from './attributes';
import type { Rule } from './grammar';
import { Inheritance, partOf, valuesFrom } from './inheritance';
import type { Base } from './inheritance';
import type { LevelNode } from './level-node';
import { misplacedTag, unknownTag } from './unexpected';

export class Reader {
  private readonly inheritance: Inheritance;
  /** How deep the reader is in elements, and in prefabs that they made it read first. */
  private nesting = 0;

  constructor(private readonly context: ReadContext) {
    this.inheritance = new Inheritance(context, (element, rule) => this.read(element, rule));
  }

  /** Reads the attributes of a `<level>`, without its children. */
  readRoot(root: XmlElement): LevelNode {
    return this.read({ ...root, children: [] }, this.context.grammar.root);
  }

  readContents(elements: readonly XmlElement[]): LevelNode[] {
    this.inheritance.findPrefabs(elements);
    return this.readChildren(elements, this.context.grammar.root);
  }

  private read(element: XmlElement, rule: Rule, prefabPart?: Base): LevelNode {
    const { problems } = this.context;
    this.checkDepth(++this.nesting, element);
    const base = prefabPart ?? this.inheritance.prefabOf(element, rule);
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
      children: known ? this.inheritance.joinChildren(known, own) : own,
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
      node.declaration.check?.(node, (message, key = '', culprit = node) => {
        problems.error(culprit.given.get(key) ?? culprit.place, message);
      });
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

      if (rule.declaration === Prefab) nodes.push(this.inheritance.readPrefab(element));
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
    if (name) this.context.names.excuseName(name.value);
    const wasMeantToInclude = /\.xml$/i.test(attributeOf(element, 'file')?.value ?? '');
    if (wasMeantToInclude) this.context.names.excuseAll();
    for (const child of element.children) this.excuseNamesIn(child);
  }
}
