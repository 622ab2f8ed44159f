/** Puts XML into a file, and takes it out, in the layout of what stands round it. */
import { matchAt } from '../../../level/xml/markup';
import type { LevelElement } from '../text/element';
import type { LevelFile } from '../text/file';
import { checkClosed, type Edit } from './edit';

/** A place among an element's children. With neither `before` nor `after`, it is the last. */
export interface Slot {
  readonly parent: LevelElement;
  readonly before?: LevelElement;
  readonly after?: LevelElement;
}

/** XML whose first line has no indentation, and whose others are indented from `indent`. */
export interface Block {
  readonly text: string;
  readonly indent: string;
}

const LINE_END = /\r\n?|\n/g;
const REST_OF_LINE = /(?:[ \t]*<!--(?:(?!-->)[^\r\n])*-->)*(?=[ \t]*[\r\n])/y;
const BLANK_REST = /[ \t]*(?:\r\n?|\n)/y;

/** Gives the offset from which the new elements start. Those `leaving` are cut in the same flush. */
export function insertBlocks(
  edit: Edit,
  slot: Slot,
  blocks: readonly Block[],
  leaving: ReadonlySet<LevelElement> = new Set(),
): number {
  const { parent, before, after } = slot;
  const { file } = parent;
  const children =
    leaving.size > 0 ? parent.children.filter((each) => !leaving.has(each)) : parent.children;
  const limit = after?.end ?? before?.start ?? Infinity;
  const previous =
    after && !leaving.has(after) ? after : children.findLast(({ start }) => start < limit);
  const neighbor = previous ?? children[0];
  checkClosed(neighbor ?? parent);
  const outer = indentAt(file, parent.start);
  const indent = neighbor ? indentAt(file, neighbor.start) : outer + indentUnit(file);
  const lineEnd = lineEndNear(file, (neighbor ?? parent).end);
  const isInline = (neighbor ?? parent.parent) && !startsLine(file, (neighbor ?? parent).start);
  const gap = isInline ? spaceBefore(file, (neighbor ?? parent).start) : lineEnd + indent;
  const text = blocks.map((block) => reindent(block, indent)).join(gap);

  const put = (from: number, to: number, insert: string): number => {
    edit.splice(file, from, to, insert);
    return from;
  };
  if (previous) {
    const end = isInline ? previous.end : endWithComment(previous);
    const at = end + (matchAt(/[ \t]*(?=[\r\n])/y, file.text, end)?.[0].length ?? 0);
    return put(at, at, gap + text);
  }
  if (neighbor) return put(neighbor.start, neighbor.start, text + gap);

  const { contentEnd, end, tag } = parent;
  const from = contentEnd - spaceBefore(file, contentEnd).length;
  const content = gap + text + (isInline ? gap : lineEnd + outer);
  if (parent.isSelfClosing) return put(from, end, `>${content}</${tag}>`);
  if (startsLine(file, contentEnd)) return put(from, from, indent + text + lineEnd);
  return put(contentEnd, contentEnd, content);
}

/** Takes the lines too, if the range has them to itself. */
export function cut(edit: Edit, file: LevelFile, from: number, to: number): void {
  const rest = matchAt(BLANK_REST, file.text, to)?.[0];
  if (rest === undefined || !startsLine(file, from)) return edit.splice(file, from, to);
  edit.splice(file, from - spaceBefore(file, from).length, to + rest.length);
}

/** Takes away an element's own tags, and moves what it holds to its indentation. */
export function unwrap(edit: Edit, element: LevelElement): void {
  const { file, start, contentEnd, end, attributes, tag } = element;
  if (element.isSelfClosing) return cut(edit, file, start, end);
  const contentStart = file.text.indexOf('>', attributes.at(-1)?.end ?? start + tag.length) + 1;
  cut(edit, file, start, contentStart);
  cut(edit, file, contentEnd, end);

  const outer = indentAt(file, start);
  const inner = outer + indentUnit(file);
  const content = file.text.slice(contentStart, contentEnd);
  for (const { 0: lead, index } of content.matchAll(/(?<=[\r\n])[ \t]+(?=\S)/g)) {
    const from = contentStart + index;
    if (lead.startsWith(inner)) edit.splice(file, from + outer.length, from + inner.length);
  }
}

export function blockOf(element: LevelElement, end = element.end): Block {
  const { file, start } = element;
  return { text: file.text.slice(start, end), indent: indentAt(file, start) };
}

/** Its end, or that of the comments which close its line. */
export function endWithComment({ file, end }: LevelElement): number {
  return end + (matchAt(REST_OF_LINE, file.text, end)?.[0].length ?? 0);
}

/** What the file indents by. */
export function indentUnit(file: LevelFile): string {
  const child = file.elements.find((each) => each.parent && startsLine(file, each.start));
  if (!child) return '  ';
  return indentAt(file, child.start).slice(indentAt(file, child.parent!.start).length);
}

/** The one that ends the offset's line, or else the file's first. */
export function lineEndNear(file: LevelFile, offset: number): string {
  return (matchAt(LINE_END, file.text, offset) ?? matchAt(LINE_END, file.text, 0))?.[0] ?? '\n';
}

function reindent({ text, indent: old }: Block, indent: string): string {
  return text.replace(/([\r\n])([ \t]*)(?=\S)/g, (whole, lineEnd: string, lead: string) =>
    lead.startsWith(old) ? lineEnd + indent + lead.slice(old.length) : whole,
  );
}

/** Of the line that the offset is on. */
function indentAt(file: LevelFile, offset: number): string {
  return matchAt(/[ \t]*/y, file.text, offset - file.placeAt(offset).column + 1)![0];
}

function startsLine(file: LevelFile, offset: number): boolean {
  return spaceBefore(file, offset).length === file.placeAt(offset).column - 1;
}

function spaceBefore({ text }: LevelFile, offset: number): string {
  let from = offset;
  while (text[from - 1] === ' ' || text[from - 1] === '\t') from--;
  return text.slice(from, offset);
}
