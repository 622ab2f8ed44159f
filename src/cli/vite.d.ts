import type { Plugin } from 'vite';

/** Sets Vite and Vitest up for a game: `export default { plugins: [driftwing()] }`. */
export default function driftwing(): Plugin[];
