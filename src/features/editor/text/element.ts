/** An element as it is written. It stays the same object through edits, undo and redo. */
import { EntityDecoder } from '@nodable/entities';
import type { Declaration } from '../../../ecs/element';
import type { Rule } from '../../../level/read/grammar';
import type { LevelFile } from './file';

export interface Attribute {
  /** In the letter case that it is written in. */
  readonly name: string;
  /** As the loader reads it: decoded and trimmed. */
  readonly value: string;
  /** What stands between the quotes. */
  readonly raw: string;
  readonly quote: string;
  /** The offsets of the space before it, its name, its value, and what follows its last quote. */
  readonly gapStart: number;
  readonly start: number;
  readonly valueStart: number;
  readonly end: number;
}

const ATTRIBUTE = /(\s+)([^\s=/<>]+)\s*=\s*("[^"<]*"|'[^'<]*')/y;

const decoder = new EntityDecoder({ numericAllowed: true });

export function decodeValue(raw: string): string {
  const text = raw.replace(/\r\n?/g, '\n');
  return text.includes('&') ? decoder.decode(text) : text;
}

/** Its offsets are into `file.text`, and hold until the next change to that. */
export class LevelElement {
  tag = '';
  start = 0;
  /** Where its end tag starts, or else its `/>`. */
  contentEnd = 0;
  end = 0;
  /** False if it lacks its end tag, so that what it holds is only a guess. */
  isClosed = false;
  /** In `file.elements`. */
  index = 0;
  parent?: LevelElement;
  children: LevelElement[] = [];

  private parsed?: { readonly version: number; readonly attributes: Attribute[] };

  constructor(readonly file: LevelFile) {}

  /** False once it has been deleted. Undo brings it back. */
  get exists(): boolean {
    return this.file.elements[this.index] === this;
  }

  /** Missing if the game has no such tag. */
  get rule(): Rule | undefined {
    return this.file.level.grammar.find(this.tag);
  }

  is(...declarations: Declaration[]): boolean {
    return declarations.includes(this.rule?.declaration as Declaration);
  }

  get isSelfClosing(): boolean {
    return this.file.text.startsWith('/>', this.contentEnd);
  }

  get attributes(): readonly Attribute[] {
    const { version } = this.file;
    if (this.parsed?.version !== version) this.parsed = { version, attributes: this.parse() };
    return this.parsed.attributes;
  }

  /** Whatever its letter case. */
  attribute(name: string): Attribute | undefined {
    const wanted = name.toLowerCase();
    return this.attributes.find((attribute) => attribute.name.toLowerCase() === wanted);
  }

  /** Empty if it has none. The `name` of a `<Set>` is not its own. */
  get name(): string {
    if (this.parent && this.rule?.fields.name?.kind !== 'name') return '';
    return this.attribute('name')?.value ?? '';
  }

  /** Its parent first. */
  get ancestors(): LevelElement[] {
    const ancestors: LevelElement[] = [];
    for (let each = this.parent; each; each = each.parent) ancestors.push(each);
    return ancestors;
  }

  /** Itself and all that it holds, in the order written. */
  get subtree(): LevelElement[] {
    let last = this.children.at(-1);
    while (last?.children.length) last = last.children.at(-1);
    return this.file.elements.slice(this.index, (last ?? this).index + 1);
  }

  private parse(): Attribute[] {
    const attributes: Attribute[] = [];
    ATTRIBUTE.lastIndex = this.start + 1 + this.tag.length;
    for (let match; this.exists && (match = ATTRIBUTE.exec(this.file.text));) {
      const [, gap, name, quoted] = match;
      const raw = quoted.slice(1, -1);
      const end = ATTRIBUTE.lastIndex;
      attributes.push({
        name,
        value: decodeValue(raw).trim(),
        raw,
        quote: quoted[0],
        gapStart: match.index,
        start: match.index + gap.length,
        valueStart: end - 1 - raw.length,
        end,
      });
    }
    return attributes;
  }
}

/** Leaves out those that another of them holds, and puts each file's in the order written. */
export function outermost(elements: Iterable<LevelElement>): LevelElement[] {
  const all = new Set(elements);
  return [...all]
    .filter((element) => !element.ancestors.some((ancestor) => all.has(ancestor)))
    .sort((a, b) => a.start - b.start);
}
