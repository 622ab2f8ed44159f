import type { BaseTexture } from 'pixi.js';
import { Container3D } from 'pixi3d/pixi7';
import type { World } from '../ecs';
import type { ImageFile, Mesh } from '../meshes/mesh';
import { Drawable } from './gpu/drawable';
import type { DrawableSpec } from './gpu/drawable';
import type { Gpu } from './gpu/gpu';
import { decodePicture } from './gpu/picture';
import type { Destroyable, SharedCache } from './shared-cache';

/** The part of a loaded level that the view needs. */
export interface LevelAssets {
  readonly meshes: readonly Mesh[];
  readonly files: ReadonlyMap<string, Uint8Array>;
}

/** What the layers of one world draw on. All that is made through it is freed with it. */
export class Stage implements LevelAssets {
  readonly root = new Container3D();
  readonly meshes: LevelAssets['meshes'];
  readonly files: LevelAssets['files'];

  private readonly owned: Destroyable[] = [];
  private readonly textures = new Map<Uint8Array, Promise<BaseTexture>>();

  constructor(
    readonly gpu: Gpu,
    private readonly cache: SharedCache,
    readonly world: World,
    assets: LevelAssets,
  ) {
    this.meshes = assets.meshes;
    this.files = assets.files;
  }

  add(spec: DrawableSpec): Drawable {
    return this.root.addChild(this.own(new Drawable(this.gpu, spec)));
  }

  /** Mipmapped and repeating, with straight alpha, and the top row at v = 0. */
  loadTexture(picture: ImageFile): Promise<BaseTexture> {
    const texture =
      this.textures.get(picture.bytes) ?? decodePicture(picture).then((made) => this.own(made));
    this.textures.set(picture.bytes, texture);
    return texture;
  }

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

  destroy(): void {
    this.root.destroy();
    for (const thing of this.owned) thing.destroy();
  }
}
