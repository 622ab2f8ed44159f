import type { Place } from '../ecs/element';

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
export function printable(text: string): string {
  return text.replace(/\p{Cc}/gu, ' ');
}
