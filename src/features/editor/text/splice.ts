/** Changes to a text, by their offsets in it. */

export interface Splice {
  readonly from: number;
  readonly to: number;
  readonly insert: string;
}

/** The splices are in order and do not overlap. `inverse` takes the result back. */
export function applySplices(
  text: string,
  splices: readonly Splice[],
): { text: string; inverse: Splice[] } {
  const inverse: Splice[] = [];
  let result = '';
  let passed = 0;
  for (const { from, to, insert } of splices) {
    if (from < passed) throw new Error('two changes to the text overlap');
    result += text.slice(passed, from);
    const removed = copyOf(text.slice(from, to));
    inverse.push({ from: result.length, to: result.length + insert.length, insert: removed });
    result += insert;
    passed = to;
  }
  return { text: result + text.slice(passed), inverse };
}

/** A slice would keep the whole of each old text in memory for as long as the history does. */
function copyOf(slice: string): string {
  return slice.split('').join('');
}

/** The one splice that turns a text into another, and leaves their common start and end alone. */
export function spliceBetween(old: string, text: string): Splice {
  const shorter = Math.min(old.length, text.length);
  let start = 0;
  while (start < shorter && old[start] === text[start]) start++;
  if (isInsideCharacter(old, start)) start--;
  let end = 0;
  while (end < shorter - start && old.at(-1 - end) === text.at(-1 - end)) end++;
  if (isInsideCharacter(old, old.length - end)) end--;
  return { from: start, to: old.length - end, insert: text.slice(start, text.length - end) };
}

/** Between the halves of a surrogate pair, which the file may write as one reference. */
function isInsideCharacter(text: string, offset: number): boolean {
  return (text.codePointAt(offset - 1) ?? 0) > 0xffff;
}
