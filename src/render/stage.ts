import type { BaseTexture } from 'pixi.js';
import { Container3D } from 'pixi3d/pixi7';
import type { World } from '../ecs';
import type { Mesh, TextureMap } from '../meshes/mesh';
import { Drawable, type DrawableSpec } from './gpu/drawable';
import type { Gpu } from './gpu/gpu';
import { SortedPass } from './gpu/sorted-pass';
import { BakedTexture, decodeImage, type BakeSpec } from './gpu/textures';

interface Destroyable {
  destroy(): void;
}

/** Keeps what is slow to make, such as a baked sky, for as long as any level uses it. */
export class SharedCache {
  private readonly entries = new Map<string, { thing: Destroyable; users: number }>();

  get size(): number {
    return this.entries.size;
  }

  /** Each call must be matched by one of `release`. */
  acquire<Thing extends Destroyable>(key: string, make: () => Thing): Thing {
    const entry = this.entries.get(key) ?? { thing: make(), users: 0 };
    entry.users++;
    this.entries.set(key, entry);
    return entry.thing as Thing;
  }

  release(key: string): void {
    const entry = this.entries.get(key)!;
    if (--entry.users > 0) return;
    entry.thing.destroy();
    this.entries.delete(key);
  }
}

/** The part of a loaded level that the view needs. */
export interface LevelAssets {
  readonly meshes: readonly Mesh[];
  readonly files: ReadonlyMap<string, Uint8Array>;
}

/** What the layers of one world draw on. All that is made through it is freed with it. */
export class Stage {
  /** @internal */
  readonly root = new Container3D();
  /** The level's meshes, which `Renderable.mesh` indexes. */
  readonly meshes: readonly Mesh[];
  /** The bytes of each file that the level names, by the value of its `file` field. */
  readonly files: ReadonlyMap<string, Uint8Array>;

  private readonly sortedPass = this.root.addChild(new SortedPass());
  private readonly owned: Destroyable[] = [this.sortedPass];
  /** By image, then sampler. */
  private readonly textures = new Map<Uint8Array, Map<string, Promise<BaseTexture>>>();

  /** @internal */
  constructor(
    /** @internal */
    readonly gpu: Gpu,
    private readonly cache: SharedCache,
    /** The world that is shown. Only read it. */
    readonly world: World,
    assets: LevelAssets,
  ) {
    this.meshes = assets.meshes;
    this.files = assets.files;
  }

  /**
   * Adds a draw call, which is made in every frame while it is `visible`. It compiles the shaders, so
   * call it as the layer is made rather than during play.
   */
  add(spec: DrawableSpec): Drawable {
    const drawable = this.own(new Drawable(this.gpu, spec));
    if (drawable.sorted) this.sortedPass.add(drawable);
    else this.root.addChild(drawable);
    return drawable;
  }

  /**
   * Decodes one of the level's `files`, or any image's bytes. The texture has straight alpha and its
   * top row at v = 0. With no `sampler` it is mipmapped and repeats.
   */
  async loadTexture(image: string | TextureMap): Promise<BaseTexture> {
    const { name, bytes, sampler } =
      typeof image === 'string'
        ? { name: image, bytes: this.files.get(image), sampler: undefined }
        : image;
    if (!bytes) throw new Error(`The image ${name} is not loaded: nothing in the level names it.`);

    const variants = this.textures.get(bytes) ?? new Map<string, Promise<BaseTexture>>();
    const key = JSON.stringify(sampler ?? {});
    const texture =
      variants.get(key) ??
      decodeImage(this.gpu, { name, bytes, sampler }).then((made) => this.own(made));
    this.textures.set(bytes, variants.set(key, texture));
    return texture;
  }

  /** Paints a texture with a shader. A reload that asks for the same key does not paint it again. */
  bake(key: string, spec: BakeSpec): BaseTexture {
    return this.cached(key, () => new BakedTexture(this.gpu, spec));
  }

  /** Has the thing destroyed with the stage. */
  own<Thing extends Destroyable>(thing: Thing): Thing {
    this.owned.push(thing);
    return thing;
  }

  /** Like `own`, but if the next level asks for the same key, it gets the same thing. */
  cached<Thing extends Destroyable>(key: string, make: () => Thing): Thing {
    const thing = this.cache.acquire(key, make);
    this.own({ destroy: () => this.cache.release(key) });
    return thing;
  }

  /** @internal */
  destroy(): void {
    this.root.destroy();
    for (const thing of this.owned) thing.destroy();
  }
}
