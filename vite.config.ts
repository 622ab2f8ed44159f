import { defineConfig } from 'vitest/config';

export default defineConfig({
  // Relative addresses let the built site work under any sub-path.
  base: './',
  // The default answers a missing model with index.html instead of "not found".
  appType: 'mpa',
  test: {
    include: ['tests/**/*.test.ts'],
    testTimeout: 60_000,
    hookTimeout: 120_000,
    // Rapier's package is meant for bundlers: Node cannot import it by itself.
    server: { deps: { inline: [/@dimforge/] } },
  },
});
