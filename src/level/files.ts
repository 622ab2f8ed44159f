import { dirname, isAbsolute, join, normalize } from 'pathe';
import type { LevelSource } from './level';
import { causeOf } from './wording';

/** Where a file that a level names turned out to be, or why it could not be read. */
export type Lookup = { readonly path: string } | { readonly failure: string };

/** The files that a level is made from, each read once. */
export class LevelFiles {
  readonly contents = new Map<string, Uint8Array>();
  private readonly assets = new Map<string, Lookup>();

  constructor(private readonly source: LevelSource) {}

  /** Gives `undefined` if there is no such file, and throws if it cannot be read. */
  async read(path: string): Promise<Uint8Array | undefined> {
    const bytes = this.contents.get(path) ?? (await this.source.read(path));
    if (bytes) this.contents.set(path, bytes);
    return bytes;
  }

  /** Reads a model, image or sound ahead of time, so that `asset` need not wait. */
  async preloadAsset(name: string, namedIn: string): Promise<void> {
    const beside = pathBeside(namedIn, name);
    if (!this.assets.has(beside)) this.assets.set(beside, await this.search(name, beside));
  }

  asset(name: string, namedIn: string): Lookup {
    return this.assets.get(pathBeside(namedIn, name))!;
  }

  private async search(name: string, beside: string): Promise<Lookup> {
    try {
      for (const path of [beside, join(this.source.assetsFolder, name)]) {
        if (await this.read(path)) return { path };
      }
      return { failure: `cannot find "${name}" beside the level or in assets/` };
    } catch (error) {
      return { failure: `cannot read "${name}": ${causeOf(error)}` };
    }
  }
}

/** The path of a file that is named relative to another. Backslashes count as slashes. */
export function pathBeside(file: string, name: string): string {
  return isAbsolute(name) ? normalize(name) : join(dirname(file), name);
}
