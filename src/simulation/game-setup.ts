/** Puts the game together from the engine's core, the features in `src/game.ts` and its drop-in files. */
import { rememberPoses } from '../components/transform';
import type { System } from '../ecs';
import { declarationsIn, type Declaration } from '../ecs/element';
import { compareTags } from '../ecs/storage';
import type { FeatureDefinition, GameDefinition } from '../feature';
import { checkDeclarations } from '../level/read/check-declarations';
import { listsOf } from '../level/read/grammar';
import { physics } from '../physics/system';
import * as foundFiles from './game-files';
import { controllers } from './run-controllers';
import { seating } from './seating';

export type GameFiles = typeof foundFiles;

// These three change only when the dev server swaps code.
export let game: GameDefinition = checkGame(foundFiles);

/** Every tag that this game's levels can use. */
export let declarations: readonly Declaration[] = collectDeclarations(game, foundFiles);

export let systems: readonly System[] = systemsOf(game);

/** One tick: seats, physics, then controllers, then features. A frame runs the ticks due, then renders. */
function systemsOf({ features }: GameDefinition): System[] {
  return [
    seating,
    rememberPoses,
    physics,
    controllers,
    ...features.flatMap((feature) => feature.systems ?? []),
  ].sort((a, b) => Number(a.runsLast ?? false) - Number(b.runsLast ?? false));
}

/** Takes the game from files that have run again. Gives a function that undoes it. */
export function setUpGame(files: GameFiles): () => void {
  const before = { game, declarations, systems };
  const next = checkGame(files);
  [game, declarations, systems] = [next, collectDeclarations(next, files), systemsOf(next)];
  return () => ({ game, declarations, systems } = before);
}

// This keeps Vite from running the engine again too. `page/hot-swap.ts` does the rest.
import.meta.hot?.accept('./game-files', () => {});

function collectDeclarations(
  { features }: GameDefinition,
  { coreFiles, dropInFiles }: GameFiles,
): Declaration[] {
  const origins = new Map<Declaration, string>();
  function add(origin: string, found: readonly Declaration[]): void {
    for (const declaration of found) origins.set(declaration, origin);
  }

  for (const exports of Object.values(coreFiles)) add('the engine', declarationsIn(exports));
  for (const feature of features) add(`the feature ${feature.name}`, feature.declarations ?? []);
  for (const [path, exports] of Object.entries(dropInFiles))
    add(path.slice(1), declarationsIn(exports));
  checkDeclarations(origins);

  // A controller's lists are tags too, whether or not their file exports them.
  const all = [...origins.keys()].flatMap((each) => [each, ...listsOf(each)]);
  return [...new Set(all)].sort(compareTags);
}

/** Nothing need have run the type checker on that file. */
function checkGame({ gameFiles }: GameFiles): GameDefinition {
  const definition = gameFiles['/src/game.ts']?.default as GameDefinition | undefined;
  if (!Array.isArray(definition?.features)) {
    throw new Error('src/game.ts must export default defineGame({ id, title, start, features })');
  }
  for (const key of ['id', 'title', 'start'] as const) {
    const value = definition[key];
    if (typeof value !== 'string' || !value.trim())
      throw new Error(`src/game.ts: ${key} must be some text`);
  }

  const names = new Set<string>();
  definition.features.forEach((feature: Partial<FeatureDefinition> | undefined, index) => {
    const { name, declarations: listed = [] } = feature ?? {};
    if (typeof feature !== 'object' || !name) {
      throw new Error(
        `src/game.ts: item ${index + 1} of features is not made by defineFeature({ name })`,
      );
    }
    if (names.has(name)) throw new Error(`src/game.ts lists the feature ${name} twice`);
    if (declarationsIn(listed).length < listed.length) {
      throw new Error(
        `the feature ${name} lists a declaration that is no component, controller or element`,
      );
    }
    names.add(name);
  });
  return definition;
}
