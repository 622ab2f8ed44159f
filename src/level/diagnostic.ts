import type { Place } from '../ecs/element';

/** One problem in a level. */
export interface Diagnostic extends Place {
  readonly severity: 'error' | 'warning';
  readonly message: string;
  /** The line it stands on, for showing with a caret. */
  readonly sourceLine?: string;
}

/** The same text goes to the terminal and to the page's panel. */
export function formatDiagnostic({ file, line, column, severity, message }: Diagnostic): string {
  return `${file}:${line}:${column}: ${severity}: ${message}`;
}
