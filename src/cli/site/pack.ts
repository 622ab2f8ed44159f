/** Turns the game on disk into what a browser fetches. The dev server and the build share it. */
import { createHash } from 'node:crypto';
import { basename, resolve } from 'pathe';
import type { Level, LoadResult } from '../../level/level';
import { INDEX_ADDRESS, manifestAddress } from '../../page/level-addresses';
import type { LevelManifest } from '../../page/level-library';
import { Campaign } from '../../simulation/campaign';
import { declarations } from '../../simulation/game-setup';
import { gameRoot } from '../boot/folders.js';
import { loadWithHints, printDiagnostics } from '../disk-source';
import { gameSource, listReachedLevels } from './level-index';

export interface PackedLevel extends LoadResult {
  readonly manifest: LevelManifest;
  /** The files in the manifest, by address. */
  readonly contents: ReadonlyMap<string, Uint8Array>;
  /** Every place that was looked in, whether or not a file was there. */
  readonly watched: readonly string[];
}

/** Loads a level to learn which files it needs: those, and no others, reach the page. */
export async function packLevel(levelPath: string): Promise<PackedLevel> {
  const files: Record<string, string> = {};
  const contents = new Map<string, Uint8Array>();
  const watched: string[] = [];

  async function read(path: string): Promise<Uint8Array | undefined> {
    watched.push(resolve(gameRoot, path));
    const bytes = await gameSource.read(path);
    if (bytes) {
      files[path] = addressOf(path, bytes);
      contents.set(files[path], bytes);
    }
    return bytes;
  }

  const result = await loadWithHints(levelPath, { source: { ...gameSource, read }, declarations });
  const manifest = result.level ? { files } : { files, problems: result.diagnostics };
  return { ...result, manifest, contents, watched };
}

/** Checks every level, and gives them and their files by address. */
export async function packAllLevels(): Promise<Map<string, string | Uint8Array>> {
  const index = await listReachedLevels();
  const output = new Map<string, string | Uint8Array>([[INDEX_ADDRESS, JSON.stringify(index)]]);
  const broken: string[] = [];
  const loaded = new Map<string, Level | undefined>();
  for (const { id, path } of index.levels) {
    const { level, diagnostics, manifest, contents } = await packLevel(path);
    printDiagnostics(diagnostics);
    if (!level) broken.push(path);
    loaded.set(path, level);
    output.set(manifestAddress(id), JSON.stringify(manifest));
    for (const [address, bytes] of contents) output.set(address, bytes);
  }
  for (const path of loaded.keys()) {
    const { problems = [] } = (await Campaign.load(path, async (each) => loaded.get(each))) ?? {};
    const unseen = problems.filter(({ file }) => !broken.includes(file));
    printDiagnostics(unseen);
    broken.push(...new Set(unseen.map(({ file }) => file)));
  }
  if (broken.length > 0) throw new Error(`nothing was built: fix ${broken.join(', ')}`);
  return output;
}

/** Named by content, so that no cache can serve an old version. */
function addressOf(path: string, bytes: Uint8Array): string {
  const hash = createHash('sha256').update(bytes).digest('hex').slice(0, 12);
  return `files/${hash}-${basename(path).replace(/[^\w.-]/g, '_')}`;
}
