/** Pieces of messages. */
import { distance } from 'fastest-levenshtein';
import type { Place } from '../ecs/element';

/** Longer text is cut short in a message, and is no slip of the finger. */
const MAX_QUOTED = 60;

/** Keeps a thousand mistakes among a hundred thousand names quick to report. */
const MAX_COMPARED = 5000;

export function quote(text: string): string {
  return `"${text.length > MAX_QUOTED ? `${text.slice(0, MAX_QUOTED)}…` : text}"`;
}

/** `1e12`, as a level would write it. */
export function scientific(value: number): string {
  return value.toExponential(0).replace('+', '');
}

/** `a, b or c`. */
export function oneOf(words: readonly string[]): string {
  return words.length < 2 ? words.join('') : `${words.slice(0, -1).join(', ')} or ${words.at(-1)}`;
}

/** `a, b and c`. */
export function allOf(words: readonly string[]): string {
  return new Intl.ListFormat('en-GB').format(words);
}

/** How a message at `from` points to another place. */
export function whereIs(place: Place, from: Place): string {
  return place.file === from.file ? `line ${place.line}` : `line ${place.line} of ${place.file}`;
}

export function causeOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}

/** The known word that `word` is most likely a slip for, if any is near enough. */
export function nearest(word: string, known: Iterable<string>): string | undefined {
  if (word.length > MAX_QUOTED) return undefined;

  let best: string | undefined;
  // Two swapped letters are two edits, also in a short word.
  let fewestEdits = Math.max(2, Math.floor(word.length / 2.5)) + 1;
  let compared = 0;
  for (const candidate of known) {
    if (++compared > MAX_COMPARED) break;
    if (Math.abs(candidate.length - word.length) >= fewestEdits) continue;
    const edits = distance(word.toLowerCase(), candidate.toLowerCase());
    if (edits < fewestEdits) [best, fewestEdits] = [candidate, edits];
  }
  return best;
}

/** The end of a message about an unknown word: the nearest known one, or else `otherwise`. */
export function didYouMean(word: string, known: Iterable<string>, otherwise = ''): string {
  const guess = nearest(word, known);
  if (guess !== undefined) return `; did you mean "${guess}"?`;
  return otherwise && `; ${otherwise}`;
}
