/** Puts the game together from the engine's core, the features in `src/game.ts` and its drop-in files. */
import { rememberPoses } from '../components/transform';
import type { System } from '../ecs';
import { declarationsIn, type Declaration } from '../ecs/element';
import { compareTags } from '../ecs/storage';
import type { FeatureDefinition, GameDefinition } from '../feature';
import { checkDeclarations } from '../level/read/check-declarations';
import { listsOf } from '../level/read/grammar';
import { physics } from '../physics/system';
import { controllers } from './run-controllers';

type Exports = Record<string, unknown>;

const coreFiles = import.meta.glob<Exports>(
  [
    '../{components,elements}/*.ts',
    '../controllers/{flight,guard,motor,target}.ts',
    '!**/*.test.ts',
  ],
  { eager: true },
);

// These paths start at the game's folder, which is the engine's own only in the engine's repository.
const gameFiles = import.meta.glob<Exports>('/src/game.ts', { eager: true });
const dropInFiles = import.meta.glob<Exports>(
  ['/src/{components,controllers}/**/*.{ts,js}', '!**/*.{test,spec,d}.*'],
  { eager: true },
);

export const game: GameDefinition = checkGame(gameFiles['/src/game.ts']?.default);

/** Every tag that this game's levels can use. */
export const declarations: readonly Declaration[] = collectDeclarations();

/** One tick: physics, then controllers, then features. A frame runs the ticks due, then renders. */
export const systems: readonly System[] = [
  rememberPoses,
  physics,
  controllers,
  ...game.features.flatMap((feature) => feature.systems ?? []),
].sort((a, b) => Number(a.runsLast ?? false) - Number(b.runsLast ?? false));

function collectDeclarations(): Declaration[] {
  const origins = new Map<Declaration, string>();
  function add(origin: string, found: readonly Declaration[]): void {
    for (const declaration of found) origins.set(declaration, origin);
  }

  for (const exports of Object.values(coreFiles)) add('the engine', declarationsIn(exports));
  for (const feature of game.features)
    add(`the feature ${feature.name}`, feature.declarations ?? []);
  for (const [path, exports] of Object.entries(dropInFiles))
    add(path.slice(1), declarationsIn(exports));
  checkDeclarations(origins);

  // A controller's lists are tags too, whether or not their file exports them.
  const all = [...origins.keys()].flatMap((each) => [each, ...listsOf(each)]);
  return [...new Set(all)].sort(compareTags);
}

/** Nothing need have run the type checker on that file. */
function checkGame(exported: unknown): GameDefinition {
  const definition = exported as GameDefinition | undefined;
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
