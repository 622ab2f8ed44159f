/** Which saves can be swapped under a running flight, and which modules must then run again. */
import { join } from 'pathe';
import type { EnvironmentModuleGraph, EnvironmentModuleNode as Module } from 'vite';
import { engineRoot, gameRoot } from '../boot/folders.js';

/** `game-setup.ts` accepts its updates, so no module beyond it goes stale. */
const GAME_FILES = join(engineRoot, 'src/simulation/game-files.ts');

/** What these import is the engine itself, of which the page can have only one. */
const ENTRIES = ['src/index.ts', 'src/main.ts'].map((path) => join(engineRoot, path));

export interface StaleModules {
  readonly files: readonly string[];
  /** The address that runs them again. Missing if only a fresh page can. */
  readonly address?: string;
}

/** Marks all that imports the modules as stale. Gives nothing if Vite can be left to deal with them. */
export function invalidate(
  graph: EnvironmentModuleGraph,
  changed: readonly Module[],
  timestamp: number,
): StaleModules | undefined {
  const affected = importersOf(changed, (_, module) => !module.isSelfAccepting);
  const root = affected.find(({ file }) => file === GAME_FILES);
  if (!root) return undefined;

  // A feature's page is imported dynamically. It is left running, so a save to it needs a reload.
  const linked = importersOf(changed, importsStatically);
  const isSwappable =
    linked.includes(root) &&
    !linked.some(({ file }) => ENTRIES.includes(file ?? '')) &&
    !changed.some(({ file }) => file === join(gameRoot, 'src/game.ts'));

  const stale = new Set<Module>();
  for (const module of changed) graph.invalidateModule(module, stale, timestamp, true);
  return {
    files: [...stale].flatMap(({ file }) => file ?? []),
    address: isSwappable ? `${root.url}?t=${timestamp}` : undefined,
  };
}

/** With the modules themselves. */
function importersOf(
  modules: readonly Module[],
  follows: (importer: Module, module: Module) => boolean,
): Module[] {
  const found = new Set(modules);
  for (const module of found) {
    if (module.file === GAME_FILES) continue;
    for (const importer of module.importers) if (follows(importer, module)) found.add(importer);
  }
  return [...found];
}

function importsStatically(importer: Module, { url }: Module): boolean {
  // Vite keeps this, but leaves it out of its types.
  return (importer as { staticImportedUrls?: Set<string> }).staticImportedUrls?.has(url) ?? false;
}
