/// <reference types="vitest/config" />
import { join } from 'node:path';
import { defineConfig } from 'vite';
import { cacheFolder, projectRoot } from './src/cli/boot/project.js';
import { buildLevels } from './src/cli/site/build-levels.ts';
import { serveLevels } from './src/cli/site/serve-levels.ts';

/** Tests that take many seconds each, or start processes. */
const SLOW = ['tests/cli/**/*.test.ts', 'tests/{level/mutations,gameplay/levels}.test.ts'];

export default defineConfig({
  // Relative addresses let the built site work under any sub-path.
  base: './',
  // The default answers a missing file with index.html instead of "not found".
  appType: 'mpa',
  cacheDir: join(cacheFolder, 'vite'),
  plugins: process.env.VITEST ? [] : [serveLevels(), buildLevels()],
  server: { host: '127.0.0.1', fs: { allow: [projectRoot] } },
  // Rapier imports its WebAssembly as a module, which only Vite's own pipeline understands.
  optimizeDeps: { exclude: ['@dimforge/rapier3d-deterministic'] },
  build: {
    chunkSizeWarningLimit: 2000,
    // Vite turns top-level constants into variables, which hot loops must then read and check.
    rolldownOptions: { output: { topLevelVar: false } },
  },
  test: {
    // Importing the engine afresh for each file would take longer than most files do.
    isolate: false,
    maxWorkers: '100%',
    projects: [
      {
        extends: true,
        test: {
          name: 'quick',
          include: ['tests/**/*.test.ts'],
          exclude: [...SLOW, 'tests/{browser,shipping}/**', '**/node_modules/**'],
        },
      },
      { extends: true, test: { name: 'slow', include: SLOW } },
      { extends: true, test: { name: 'browser', include: ['tests/browser/**/*.test.ts'] } },
      {
        extends: true,
        test: {
          name: 'shipping',
          include: ['tests/shipping/**/*.test.ts'],
          testTimeout: 400_000,
          hookTimeout: 400_000,
        },
      },
    ],
    testTimeout: 120_000,
    hookTimeout: 120_000,
    // These are published for bundlers: Node cannot import them by itself.
    server: { deps: { inline: [/@dimforge/] } },
    deps: { optimizer: { ssr: { enabled: true, include: ['quickhull3d'] } } },
    // Rapier names its entry only under `module`, which Vitest does not read.
    alias: [{ find: /^@dimforge\/rapier3d-deterministic$/, replacement: '$&/rapier.js' }],
  },
});
