import type { BaseTexture } from 'pixi.js';
import { Container3D } from 'pixi3d/pixi7';
import type { World } from '../ecs';
import type { ImageFile, Mesh } from '../meshes/mesh';
import { Drawable, type DrawableSpec } from './gpu/drawable';
import type { Gpu } from './gpu/gpu';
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

  private readonly owned: Destroyable[] = [];
  private readonly textures = new Map<Uint8Array, Promise<BaseTexture>>();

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

  /** Adds a draw call, which is made in every frame while it is `visible`. */
  add(spec: DrawableSpec): Drawable {
    return this.root.addChild(this.own(new Drawable(this.gpu, spec)));
  }

  /**
   * Decodes one of the level's `files`, or any image's bytes. The texture is mipmapped and repeats,
   * with straight alpha and the top row at v = 0.
   */
  async loadTexture(image: string | ImageFile): Promise<BaseTexture> {
    const { name, bytes } =
      typeof image === 'string' ? { name: image, bytes: this.files.get(image) } : image;
    if (!bytes) throw new Error(`The image ${name} is not loaded: nothing in the level names it.`);

    const texture =
      this.textures.get(bytes) ?? decodeImage({ name, bytes }).then((made) => this.own(made));
    this.textures.set(bytes, texture);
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
