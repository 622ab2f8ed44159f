import { dirname, isAbsolute, join, normalize } from 'pathe';
import { hasImageSignature, type ImageFile } from '../meshes/mesh';
import type { LevelSource } from './level';
import { causeOf } from './wording';

/** Where a file that a level names turned out to be, or why it could not be read. */
export type Lookup = { readonly path: string } | { readonly failure: string };

/** A file may be cut short before its signature ends. */
const IMAGE_ENDING = /\.(?:png|jpe?g|webp)$/i;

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

  /** Says so, if the source can tell that the image would not be drawn. */
  async findDamage({ name, bytes }: ImageFile): Promise<string | undefined> {
    const damage = await this.source.findImageDamage?.(bytes);
    return damage && `the image "${name}" is damaged or cut short: ${damage}`;
  }

  private async search(name: string, beside: string): Promise<Lookup> {
    try {
      for (const path of [beside, join(this.source.assetsFolder, name)]) {
        const bytes = await this.read(path);
        if (bytes) return await this.accept(name, path, bytes);
      }
      return { failure: `cannot find "${name}" beside the level or in assets/` };
    } catch (error) {
      return { failure: `cannot read "${name}": ${causeOf(error)}` };
    }
  }

  private async accept(name: string, path: string, bytes: Uint8Array): Promise<Lookup> {
    const isImage = IMAGE_ENDING.test(name) || hasImageSignature(bytes);
    const failure = isImage && (await this.findDamage({ name, bytes }));
    return failure ? { failure } : { path };
  }
}

/** The path of a file that is named relative to another. Backslashes count as slashes. */
export function pathBeside(file: string, name: string): string {
  return isAbsolute(name) ? normalize(name) : join(dirname(file), name);
}
