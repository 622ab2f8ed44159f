/** What entities take over from their prefabs. */
import { Prefab } from '../elements/entities';
import { quote } from '../wording';
import { attributeOf } from '../xml/parse';
import type { XmlAttribute, XmlElement } from '../xml/parse';
import type { ReadContext } from './attributes';
import type { Rule } from './grammar';
import type { LevelNode } from './level-node';

/**
 * What an element starts from: a prefab, or that prefab's component of the same tag. It is
 * `unknown` if a mistake hides it, and then nothing can be called missing.
 */
export type Base = LevelNode | 'unknown' | undefined;

export class Inheritance {
  private readonly prefabElements = new Map<string, XmlElement>();
  /** Prefabs are read when first used. One that is still being read has no node yet. */
  private readonly prefabNodes = new Map<XmlElement, LevelNode | undefined>();

  constructor(
    private readonly context: ReadContext,
    private readonly read: (element: XmlElement, rule: Rule) => LevelNode,
  ) {}

  findPrefabs(elements: readonly XmlElement[]): void {
    for (const element of elements) {
      const isPrefab = this.context.grammar.find(element.tag)?.declaration === Prefab;
      const name = isPrefab && attributeOf(element, 'name')?.value;
      if (name && !this.prefabElements.has(name)) this.prefabElements.set(name, element);
    }
  }

  readPrefab(element: XmlElement): LevelNode {
    if (!this.prefabNodes.has(element)) {
      this.prefabNodes.set(element, undefined);
      this.prefabNodes.set(element, this.read(element, this.context.grammar.find(Prefab.tag)!));
    }
    return this.prefabNodes.get(element)!;
  }

  /** Only entities inherit; to other elements `prefab` is an attribute like any other. */
  prefabOf(element: XmlElement, rule: Rule): Base {
    if (rule.fields.prefab !== Prefab.fields.prefab) return undefined;
    const attribute = attributeOf(element, 'prefab');
    if (attribute) return this.resolve(attribute);

    const mayBeMisspelt = element.attributes.some(
      ({ name, value }) =>
        !rule.attributes.has(name.toLowerCase()) && this.prefabElements.has(value),
    );
    return mayBeMisspelt ? 'unknown' : undefined;
  }

  /** A component replaces the prefab's own; rows of lists and nested entities are added. */
  joinChildren(base: LevelNode, own: readonly LevelNode[]): readonly LevelNode[] {
    if (own.length === 0) return base.children;
    const tags = own.map(({ declaration }) => declaration.tag);
    const replaced = new Set(tags.filter((tag) => this.context.grammar.find(tag)!.once));
    return [...base.children.filter(({ declaration }) => !replaced.has(declaration.tag)), ...own];
  }

  private resolve({ value, place }: XmlAttribute): Base {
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
export function valuesFrom({ declaration, values }: LevelNode): object {
  return declaration === Prefab ? { ...values, name: undefined } : values;
}

export function partOf(base: Base, { declaration }: Rule): Base {
  if (base === 'unknown') return base;
  return base?.children.find((child) => child.declaration === declaration);
}
