/// <reference types="vitest/config" />
import driftwing from 'driftwing/vite';
import { defineConfig } from 'vite';

/** Tests that take many seconds each, or start processes. */
const SLOW = [
  'tests/cli/**/*.test.ts',
  'tests/{level/mutations,editor/properties,gameplay/{levels,combat-capital},pilots/gravity,physics/{properties,joint-properties,snapshot,squeeze}}.test.ts',
];

export default defineConfig({
  plugins: [driftwing()],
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
    hookTimeout: 120_000,
  },
});
