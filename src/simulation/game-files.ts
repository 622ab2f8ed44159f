/** Finds the game's code. The dev server runs this module again to swap that code in flight. */

type Exports = Record<string, unknown>;

export const coreFiles = import.meta.glob<Exports>(
  [
    '../{components,elements}/*.ts',
    '../controllers/{flight,guard,motor,target}.ts',
    '!**/*.test.ts',
  ],
  { eager: true },
);

// These paths start at the game's folder, which is the engine's own only in the engine's repository.
export const gameFiles = import.meta.glob<Exports>('/src/game.ts', { eager: true });
export const dropInFiles = import.meta.glob<Exports>(
  ['/src/{components,controllers}/**/*.{ts,js}', '!**/*.{test,spec,d}.*'],
  { eager: true },
);
