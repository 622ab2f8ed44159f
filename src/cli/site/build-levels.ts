import type { Plugin } from 'vite';
import { INDEX_ADDRESS, manifestAddress } from '../../page/level-addresses.ts';
import { loadEngine } from './engine.ts';

/** Checks every level before a build, then puts them and their files in the site. */
export function buildLevels(): Plugin {
  const output = new Map<string, string | Uint8Array>();

  return {
    name: 'driftwing:build-levels',
    apply: 'build',

    // This hook runs before the old site is cleared away, so a bad level leaves that as it was.
    async configResolved() {
      const { listLevels, packLevel, printDiagnostics } = await loadEngine();
      const index = await listLevels();
      const broken: string[] = [];
      output.set(INDEX_ADDRESS, JSON.stringify(index));

      for (const { id, path } of index.levels) {
        const { level, diagnostics, manifest, contents } = await packLevel(path);
        printDiagnostics(diagnostics);
        if (!level) broken.push(path);
        output.set(manifestAddress(id), JSON.stringify(manifest));
        for (const [address, bytes] of contents) output.set(address, bytes);
      }
      if (broken.length > 0) throw new Error(`nothing was built: fix ${broken.join(', ')}`);
    },

    generateBundle() {
      for (const [fileName, source] of output) this.emitFile({ type: 'asset', fileName, source });
    },
  };
}
