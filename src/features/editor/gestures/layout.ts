/** Puts XML into a file, and takes it out, in the layout of what stands round it. */
import type { LevelElement } from '../text/element';
import type { LevelFile } from '../text/file';
import type { Edit } from './edit';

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

/** Gives the offset from which the new elements are the first to start. */
export function insertBlocks(edit: Edit, slot: Slot, blocks: readonly Block[]): number {
  const { parent } = slot;
  const { file, children } = parent;
  const previous = slot.after ?? (slot.before ? previousOf(slot.before) : children.at(-1));
  const neighbor = previous ?? children[0];
  const outer = indentAt(file, parent.start);
  const indent = neighbor ? indentAt(file, neighbor.start) : outer + indentUnit(file);
  const lineEnd = lineEndNear(file, (neighbor ?? parent).end);
  const isInline = neighbor !== undefined && !startsLine(file, neighbor.start);
  const gap = isInline ? spaceBefore(file, neighbor.start) : lineEnd + indent;
  const text = blocks.map((block) => reindent(block, indent)).join(gap);

  const put = (from: number, to: number, insert: string): number => {
    edit.splice(file, from, to, insert);
    return from;
  };
  if (previous) {
    const end = isInline ? previous.end : endWithComment(previous);
    const at = end + (matchAt(/[ \t]*(?=[\r\n])/y, file, end)?.length ?? 0);
    return put(at, at, gap + text);
  }
  if (neighbor) return put(neighbor.start, neighbor.start, text + gap);

  const { contentEnd, end, tag } = parent;
  const from = contentEnd - spaceBefore(file, contentEnd).length;
  if (parent.isSelfClosing) return put(from, end, `>${gap}${text}${lineEnd}${outer}</${tag}>`);
  if (startsLine(file, contentEnd)) return put(from, from, indent + text + lineEnd);
  return put(contentEnd, contentEnd, gap + text + lineEnd + outer);
}

/** Takes its lines too if it has them to itself. A comment after it stays, unless `end` is past that. */
export function cut(edit: Edit, element: LevelElement, end = element.end): void {
  const { file, start } = element;
  const lead = spaceBefore(file, start).length;
  const rest = matchAt(BLANK_REST, file, end);
  if (rest !== undefined && startsLine(file, start))
    edit.splice(file, start - lead, end + rest.length);
  else edit.splice(file, start, end);
}

export function blockOf(element: LevelElement, end = element.end): Block {
  const { file, start } = element;
  return { text: file.text.slice(start, end), indent: indentAt(file, start) };
}

/** Its end, or that of the comments which close its line. */
export function endWithComment({ file, end }: LevelElement): number {
  return end + (matchAt(REST_OF_LINE, file, end)?.length ?? 0);
}

/** What the file indents by. */
export function indentUnit(file: LevelFile): string {
  const child = file.elements.find((each) => each.parent && startsLine(file, each.start));
  if (!child) return '  ';
  return indentAt(file, child.start).slice(indentAt(file, child.parent!.start).length);
}

/** The one that ends the offset's line, or else the file's first. */
export function lineEndNear(file: LevelFile, offset: number): string {
  return matchAt(LINE_END, file, offset) ?? matchAt(LINE_END, file, 0) ?? '\n';
}

function previousOf(element: LevelElement): LevelElement | undefined {
  const siblings = element.parent!.children;
  return siblings[siblings.indexOf(element) - 1];
}

function reindent({ text, indent: old }: Block, indent: string): string {
  return text.replace(/([\r\n])([ \t]*)(?=\S)/g, (whole, lineEnd: string, lead: string) =>
    lead.startsWith(old) ? lineEnd + indent + lead.slice(old.length) : whole,
  );
}

/** Of the line that the offset is on. */
function indentAt(file: LevelFile, offset: number): string {
  return matchAt(/[ \t]*/y, file, offset - file.placeAt(offset).column + 1)!;
}

function startsLine(file: LevelFile, offset: number): boolean {
  return spaceBefore(file, offset).length === file.placeAt(offset).column - 1;
}

function spaceBefore({ text }: LevelFile, offset: number): string {
  let from = offset;
  while (text[from - 1] === ' ' || text[from - 1] === '\t') from--;
  return text.slice(from, offset);
}

function matchAt(pattern: RegExp, { text }: LevelFile, offset: number): string | undefined {
  pattern.lastIndex = offset;
  return pattern.exec(text)?.[0];
}
