import { loadBundle } from '../boot/bundle.js';

export type Engine = typeof import('../main');

/** The engine as its sources stand now, with any controller saved since Vite started. */
export function loadEngine(): Promise<Engine> {
  return loadBundle('src/cli/main.ts');
}
