import type { Place } from '../ecs/element';
import { printable } from './diagnostic';
import type { Diagnostic } from './diagnostic';
import type { SourceText } from './xml/source-text';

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
