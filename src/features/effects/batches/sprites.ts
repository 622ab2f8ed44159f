import type { BaseTexture } from 'pixi.js';
import { vec3 } from '../../../math/vector';
import type { ReadonlyVec3 } from '../../../math/vector';
import film from '../../../render/gpu/film.glsl?raw';
import { Rows } from '../../../render/instances/rows';
import type { Stage } from '../../../render/stage';
import spriteFragment from './sprite.frag?raw';
import vertex from './sprite.vert?raw';

export interface Sprite {
  /** From the camera, in world axes. */
  center: ReadonlyVec3;
  height: number;
  /** A unit vector. A sprite that is not cylindrical leans from it to face the camera squarely. */
  up: ReadonlyVec3;
  isCylindrical?: boolean;
  /** Lies parallel to the screen, rather than facing the camera's position. */
  isFlat?: boolean;
  /** As a level writes it. */
  color: ReadonlyVec3;
  brightness: number;
  opacity: number;
  isAdditive?: boolean;
  /** In reading order. A fraction fades into the next frame. */
  frame: number;
  columns: number;
  rows: number;
}

const LAYOUT = { a_Place: 4, a_Up: 3, a_Color: 4, a_Opacity: 1, a_Flags: 3, a_Sheet: 3 };

/** Flat pictures from one sprite sheet, in one draw call. */
export class Sprites {
  private readonly unsorted = new Rows(LAYOUT);
  private readonly sorted = new Rows(LAYOUT);
  private readonly ranges: number[] = [];

  constructor(stage: Stage, texture: BaseTexture) {
    const uniforms = { u_Sheet: texture, u_SheetPixels: [texture.width, texture.height] };
    const fragment = film + spriteFragment;
    stage.add({ vertex, fragment, instances: this.sorted, uniforms, blend: 'alpha' });
  }

  /** Copies the sprite, so its vectors may be used again. */
  add(sprite: Sprite): void {
    const { center, up, color } = sprite;
    let at = this.unsorted.add();
    const { data } = this.unsorted;
    for (let axis = 0; axis < 3; axis++) data[at++] = center[axis];
    data[at++] = sprite.height;
    for (let axis = 0; axis < 3; axis++) data[at++] = up[axis];
    for (let part = 0; part < 3; part++) data[at++] = color[part];
    data[at++] = sprite.brightness;
    data[at++] = sprite.opacity;
    data[at++] = sprite.isCylindrical ? 1 : 0;
    data[at++] = sprite.isFlat ? 1 : 0;
    data[at++] = sprite.isAdditive ? 1 : 0;
    data[at++] = sprite.frame;
    data[at++] = sprite.columns;
    data[at++] = sprite.rows;
    this.ranges.push(vec3.length(center));
  }

  /** Replaces the last frame's sprites with those added since, the farthest first. */
  flush(): void {
    const { unsorted, sorted, ranges } = this;
    const order = ranges.map((_, row) => row).sort((a, b) => ranges[b] - ranges[a]);
    sorted.clear();
    for (const row of order) {
      const from = row * sorted.stride;
      const to = sorted.add();
      for (let i = 0; i < sorted.stride; i++) sorted.data[to + i] = unsorted.data[from + i];
    }
    unsorted.clear();
    ranges.length = 0;
  }
}
