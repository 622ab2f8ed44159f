/** Errors and warnings in a level: gathering them, and showing them. */
import type { Complain, ElementNode, Place } from '../ecs/element';
import type { SourceText } from './xml/source-text';

/** One problem in a level. */
export interface Diagnostic extends Place {
  readonly severity: 'error' | 'warning';
  readonly message: string;
  /** The line it stands on, for showing with a caret. */
  readonly sourceLine?: string;
}

/** A generated level may be one endless line, so only this much is shown either side of the caret. */
const CONTEXT_CHARACTERS = 100;

/** The message, the source line and a caret. The terminal and the page's panel both show this. */
export function formatDiagnostic(diagnostic: Diagnostic): string {
  const { file, line, column, severity, message, sourceLine } = diagnostic;
  const heading = `${file}:${line}:${column}: ${severity}: ${message}`;
  if (!sourceLine?.trim()) return heading;

  const caret = column - 1;
  const before = printable(sourceLine.slice(Math.max(0, caret - CONTEXT_CHARACTERS), caret));
  const after = printable(sourceLine.slice(caret, caret + CONTEXT_CHARACTERS));
  const lead = `  ${before.trimStart()}`;
  return `${heading}\n${lead}${after}\n${' '.repeat(lead.length)}^`;
}

/** Tabs would move the caret, and other control characters could drive the terminal. */
function printable(text: string): string {
  return text.replace(/\p{Cc}/gu, ' ');
}

/** Nobody reads further, and a generated level can repeat one mistake a million times. */
const MAX_PROBLEMS = 1000;

/** Thrown for an error that leaves nothing more to check in a file, or in the level. */
export class Refusal extends Error {
  constructor(
    readonly place: Place,
    message: string,
  ) {
    super(message);
  }
}

/** Thrown for a value that cannot be read. The reader adds the attribute's name and place. */
export class BadValue extends Error {}

/** What a declaration's `check` or `lint` calls to speak of `node`. */
export function complainOf(
  node: ElementNode,
  report: (place: Place, message: string) => void,
): Complain {
  return (message, key = '', culprit = node) =>
    report(culprit.given.get(key) ?? culprit.place, message);
}

/** Gathers a level's errors and warnings, so that one pass reports them all. */
export class Problems {
  /** The files read so far, by path. */
  readonly sources = new Map<string, SourceText>();
  errorCount = 0;

  private readonly found: Diagnostic[] = [];

  error(place: Place, message: string): void {
    if (this.errorCount === MAX_PROBLEMS) {
      throw new Refusal(place, `checking stops here, after ${MAX_PROBLEMS} errors`);
    }
    this.refuse({ place, message });
  }

  refuse({ place, message }: Pick<Refusal, 'place' | 'message'>): void {
    this.errorCount++;
    this.add('error', place, message);
  }

  warn(place: Place, message: string): void {
    if (this.found.length < MAX_PROBLEMS) this.add('warning', place, message);
  }

  /** File by file, from the top down. */
  list(): Diagnostic[] {
    const ranks = new Map([...this.sources.keys()].map((path, rank) => [path, rank]));
    const rankOf = ({ file }: Place): number => ranks.get(file) ?? 0;
    return this.found.toSorted(
      (a, b) => rankOf(a) - rankOf(b) || a.line - b.line || a.column - b.column,
    );
  }

  private add(severity: Diagnostic['severity'], place: Place, message: string): void {
    const sourceLine = this.sources.get(place.file)?.line(place.line);
    this.found.push({ ...place, severity, message: printable(message), sourceLine });
  }
}
