/** Finds a file's elements, even in broken XML, and tells which of them were there before a change. */
import { marksIn, matchAt } from '../../../level/xml/markup';
import type { LevelElement } from './element';
import type { Splice } from './splice';

export interface Span {
  readonly tag: string;
  readonly start: number;
  contentEnd: number;
  end: number;
  isClosed: boolean;
  /** An index into the same list, or -1. */
  readonly parent: number;
}

const TAG = /[^\s/<>]*/y;
const END_TAG = /([^\s/<>]*)\s*>?/y;
const NAME = /[^<>]*?\sname\s*=\s*["']([^"'<]*)/iy;

/** In the order written. One that is never closed ends where its parent's content does. */
export function scan(text: string): Span[] {
  const spans: Span[] = [];
  const open: number[] = [];
  const closeDownTo = (depth: number, contentEnd: number, end: number): void => {
    const [closed, ...unclosed] = open.splice(depth).map((index) => spans[index]);
    for (const span of unclosed) span.end = span.contentEnd = contentEnd;
    if (closed) Object.assign(closed, { contentEnd, end, isClosed: end > contentEnd });
  };

  for (const { kind, start, end } of marksIn(text)) {
    if (kind === 'open') {
      const [tag] = matchAt(TAG, text, end)!;
      spans.push({ tag, start, contentEnd: end, end, isClosed: false, parent: open.at(-1) ?? -1 });
      open.push(spans.length - 1);
    } else if (kind === 'close' && text[start] === '/') {
      closeDownTo(open.length - 1, start, end);
    } else if (kind === 'close') {
      const [rest, tag] = matchAt(END_TAG, text, end)!;
      const depth = open.findLastIndex((index) => spans[index].tag === tag);
      if (depth >= 0) closeDownTo(depth, start, end + rest.length);
    }
  }
  closeDownTo(0, text.length, text.length);
  return spans;
}

/**
 * The old element that each span is, if any. One whose `<` the splices left alone is known by its
 * offset. One that they cut and put back, as a move does, is known by its tag, name and order.
 */
export function matchElements(
  old: { readonly text: string; readonly elements: readonly LevelElement[] },
  splices: readonly Splice[],
  now: { readonly text: string; readonly spans: readonly Span[] },
): (LevelElement | undefined)[] {
  const byOffset = new Map<number, LevelElement>();
  const cut = new Set<LevelElement>();
  let next = 0;
  let shift = 0;
  for (const element of old.elements) {
    for (; next < splices.length && splices[next].to <= element.start; next++) {
      shift += splices[next].insert.length - (splices[next].to - splices[next].from);
    }
    if (splices[next]?.from <= element.start) cut.add(element);
    else byOffset.set(element.start + shift, element);
  }

  const matches = now.spans.map(({ start }) => byOffset.get(start));
  const named = (text: string, { tag, start }: Span | LevelElement): string =>
    `${tag} ${matchAt(NAME, text, start + 1)?.[1] ?? ''}`;
  const unnamed = (_text: string, { tag }: Span | LevelElement): string => tag;
  for (const keyOf of cut.size > 0 ? [named, unnamed] : []) {
    const waiting = new Map<string, LevelElement[]>();
    for (const element of [...cut].reverse()) {
      const key = keyOf(old.text, element);
      if (!waiting.get(key)?.push(element)) waiting.set(key, [element]);
    }
    now.spans.forEach((span, index) => {
      matches[index] ??= waiting.get(keyOf(now.text, span))?.pop();
      cut.delete(matches[index]!);
    });
  }
  return matches;
}
