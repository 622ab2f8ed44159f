/** One XML file of a level: its text with every line end as it was, and its elements. */
import type { Place } from '../../../ecs/element';
import { LevelElement } from './element';
import { decode, encode, type ByteOrderMark } from './encoding';
import type { LevelText } from './level-text';
import { matchElements, scan, type Span } from './scan';
import { applySplices, type Splice } from './splice';

/** Takes a file to another state: the text by `splices`, with these as its elements. */
export interface Revision {
  readonly file: LevelFile;
  readonly splices: readonly Splice[];
  readonly elements: readonly LevelElement[];
}

export class LevelFile {
  text: string;
  /** In the order written. */
  elements: readonly LevelElement[] = [];
  /** Goes up with each change to the text. */
  version = 0;
  /** What the disk held when this was last read or written. */
  saved!: { readonly bytes: Uint8Array; readonly text: string; readonly mark: ByteOrderMark };

  private lines?: { readonly version: number; readonly starts: number[] };

  constructor(
    readonly level: LevelText,
    readonly path: string,
    bytes: Uint8Array,
  ) {
    this.noteSaved(bytes);
    this.text = this.saved.text;
    this.adopt(scan(this.text), []);
  }

  /** Its `<level>`. */
  get root(): LevelElement | undefined {
    return this.elements[0];
  }

  get isLeftHanded(): boolean {
    return this.root?.attribute('handedness')?.value.toLowerCase() === 'left';
  }

  get isDirty(): boolean {
    return this.text !== this.saved.text;
  }

  get bytes(): Uint8Array {
    return this.isDirty ? encode(this.text, this.saved.mark) : this.saved.bytes;
  }

  noteSaved(bytes: Uint8Array): void {
    this.saved = { bytes, ...decode(bytes) };
  }

  /** Gives the revision that undoes it. With no `elements`, it works out which are the same. */
  apply(splices: readonly Splice[], elements?: readonly LevelElement[]): Revision {
    const old = { text: this.text, elements: this.elements };
    const { text, inverse } = applySplices(this.text, splices);
    const spans = scan(text);
    this.adopt(spans, elements ?? matchElements(old, splices, { text, spans }));
    this.text = text;
    this.version++;
    this.level.forgetNames();
    return { file: this, splices: inverse, elements: old.elements };
  }

  placeAt(offset: number): Place {
    const starts = this.lineStarts;
    const line = countUpTo(starts.length, (index) => starts[index] <= offset);
    return { file: this.path, line, column: offset - starts[line - 1] + 1 };
  }

  offsetOf({ line, column }: Pick<Place, 'line' | 'column'>): number {
    return Math.min((this.lineStarts[line - 1] ?? Infinity) + column - 1, this.text.length);
  }

  /** The innermost that holds the offset. */
  elementAt(offset: number): LevelElement | undefined {
    const { elements } = this;
    const begun = countUpTo(elements.length, (index) => elements[index].start <= offset);
    let element: LevelElement | undefined = elements[begun - 1];
    while (element && element.end < offset) element = element.parent;
    return element;
  }

  private get lineStarts(): readonly number[] {
    if (this.lines?.version !== this.version) {
      const ends = Array.from(this.text.matchAll(/\r\n?|\n/g), (end) => end.index + end[0].length);
      this.lines = { version: this.version, starts: [0, ...ends] };
    }
    return this.lines.starts;
  }

  private adopt(spans: readonly Span[], known: readonly (LevelElement | undefined)[]): void {
    const elements = spans.map((_, index) => known[index] ?? new LevelElement(this));
    spans.forEach((span, index) => {
      const element = elements[index];
      Object.assign(element, span, { index, parent: elements[span.parent], children: [] });
      element.parent?.children.push(element);
    });
    // Most changes leave the list as it was, and then the history need keep only one.
    const isSame =
      elements.length === this.elements.length &&
      elements.every((element, index) => element === this.elements[index]);
    if (!isSame) this.elements = elements;
  }
}

/** A binary search, for a test that holds for the first so many indices. */
function countUpTo(length: number, holds: (index: number) => boolean): number {
  let low = 0;
  let high = length;
  while (low < high) {
    const middle = (low + high) >> 1;
    if (holds(middle)) low = middle + 1;
    else high = middle;
  }
  return low;
}
