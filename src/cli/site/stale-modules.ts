/** Which saves can be swapped under a running flight, and which modules must then run again. */
import { readFile } from 'node:fs/promises';
import { join } from 'pathe';
import type { DevEnvironment, EnvironmentModuleNode as Module } from 'vite';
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
export async function invalidate(
  client: DevEnvironment,
  changed: readonly Module[],
  timestamp: number,
): Promise<StaleModules | undefined> {
  const affected = await importersOf(changed, (_, module) => !module.isSelfAccepting);
  const root = affected.find(({ file }) => file === GAME_FILES);
  if (!root) return undefined;

  // A feature's page is imported dynamically. It is left running, so a save to it needs a reload.
  const linked = await importersOf(
    changed,
    async (importer, { id }) => !(await dynamicImportsOf(client, importer)).includes(id),
  );
  const isSwappable =
    linked.includes(root) &&
    !linked.some(({ file }) => ENTRIES.includes(file ?? '')) &&
    !changed.some(({ file }) => file === join(gameRoot, 'src/game.ts'));

  const stale = new Set<Module>();
  for (const module of changed) client.moduleGraph.invalidateModule(module, stale, timestamp, true);
  return {
    files: [...stale].flatMap(({ file }) => file ?? []),
    address: isSwappable ? `${root.url}?t=${timestamp}` : undefined,
  };
}

/** With the modules themselves. */
async function importersOf(
  modules: readonly Module[],
  follows: (importer: Module, module: Module) => boolean | Promise<boolean>,
): Promise<Module[]> {
  const found = new Set(modules);
  for (const module of found) {
    if (module.file === GAME_FILES) continue;
    for (const importer of module.importers)
      if (await follows(importer, module)) found.add(importer);
  }
  return [...found];
}

/** Vite's graph does not say which imports are dynamic. */
async function dynamicImportsOf(
  { pluginContainer }: DevEnvironment,
  { file }: Module,
): Promise<unknown[]> {
  // The importer may have been deleted too.
  const source = await readFile(file ?? '', 'utf8').catch(() => '');
  const resolving = Array.from(source.matchAll(/\bimport\(\s*['"`]([^'"`]+)/g), ([, path]) =>
    pluginContainer.resolveId(path, file!),
  );
  return (await Promise.all(resolving)).map((resolved) => resolved?.id);
}
