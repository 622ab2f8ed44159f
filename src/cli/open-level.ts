import { normalize } from 'pathe';
import { formatDiagnostic } from '../level/diagnostic';
import type { Diagnostic } from '../level/diagnostic';
import type { Level } from '../level/level';
import { loadLevel } from '../level/load';
import { declarations } from '../simulation/game-setup';
import { diskSource } from './disk-source';

/** Loads a level and prints its problems. Gives nothing if any of them is an error. */
export async function openLevel(path: string): Promise<Level | undefined> {
  const { level, diagnostics } = await loadLevel(normalize(path), {
    source: diskSource,
    declarations,
  });
  printDiagnostics(diagnostics);
  return level;
}

export function printDiagnostics(diagnostics: readonly Diagnostic[]): void {
  for (const diagnostic of diagnostics) console.error(formatDiagnostic(diagnostic));
}
