import { defineConfig } from 'vitest/config';

// These tests install packages, so they are kept out of `npm test`.
export default defineConfig({
  test: { include: ['tests/shipping/*.ship.ts'], testTimeout: 400_000, hookTimeout: 400_000 },
});
