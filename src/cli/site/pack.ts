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

/** The files that a level has asked for. Those, and no others, reach the page. */
export class LevelPack {
  /** By address. */
  readonly contents = new Map<string, Uint8Array>();
  /** The address of each, by its path; `null` where a file was looked for in vain. */
  readonly addresses = new Map<string, string | null>();
  /** True if the level has loaded from these assets, so none of them is damaged. */
  isChecked = false;

  /** Every place that was looked in, whether or not a file was there. */
  get watched(): string[] {
    return [...this.addresses.keys()].map((path) => resolve(gameRoot, path));
  }

  readonly read = async (path: string): Promise<Uint8Array | undefined> => {
    this.addresses.set(path, null);
    const bytes = await gameSource.read(path);
    if (!bytes) return undefined;

    const address = addressOf(path, bytes);
    this.addresses.set(path, address);
    this.contents.set(address, bytes);
    return bytes;
  };

  /** The same files as they are now, unless that would leave an asset unchecked. */
  async readAgain(): Promise<LevelPack | undefined> {
    if (!this.isChecked) return undefined;

    const pack = new LevelPack();
    pack.isChecked = true;
    for (const [path, address] of this.addresses) {
      await pack.read(path).catch(() => undefined);
      if (pack.addresses.get(path) !== address && !/\.xml$/i.test(path)) return undefined;
    }
    return pack;
  }
}

export interface PackedLevel extends LoadResult {
  readonly manifest: LevelManifest;
  readonly pack: LevelPack;
}

/** Loads a level to learn which files it needs. */
export async function packLevel(levelPath: string): Promise<PackedLevel> {
  const pack = new LevelPack();
  const source = { ...gameSource, read: pack.read };
  const result = await loadWithHints(levelPath, { source, declarations });
  pack.isChecked = result.level !== undefined;
  const files = Object.fromEntries([...pack.addresses].filter(([, address]) => address !== null));
  const manifest = result.level ? { files } : { files, problems: result.diagnostics };
  return { ...result, manifest, pack };
}

/** Checks every level, and gives them and their files by address. */
export async function packAllLevels(): Promise<Map<string, string | Uint8Array>> {
  const index = await listReachedLevels();
  const output = new Map<string, string | Uint8Array>([[INDEX_ADDRESS, JSON.stringify(index)]]);
  const broken: string[] = [];
  const loaded = new Map<string, Level | undefined>();
  for (const { id, path } of index.levels) {
    const { level, diagnostics, manifest, pack } = await packLevel(path);
    printDiagnostics(diagnostics);
    if (!level) broken.push(path);
    loaded.set(path, level);
    output.set(manifestAddress(id), JSON.stringify(manifest));
    for (const [address, bytes] of pack.contents) output.set(address, bytes);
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
