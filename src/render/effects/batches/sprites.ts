import type { BaseTexture } from 'pixi.js';
import { vec3 } from '../../../math/vector';
import type { ReadonlyVec3 } from '../../../math/vector';
import { Rows } from '../../instances/rows';
import type { Stage } from '../../stage';
import fragment from './sprite.frag?raw';
import vertex from './sprite.vert?raw';

export interface Sprite {
  /** From the camera, in world axes. */
  center: ReadonlyVec3;
  /** Out of the picture's front, and towards its top. `up` may lean; it is straightened. */
  normal: ReadonlyVec3;
  up: ReadonlyVec3;
  height: number;
  /** Linear, and above 1 to bloom. */
  color: ReadonlyVec3;
  opacity: number;
  /** How much it hides what is behind it: 1 for a plain picture, 0 for added light. */
  cover: number;
  /** In reading order. A fraction fades into the next frame. */
  frame: number;
  columns: number;
  rows: number;
}

/** Flat pictures from one sprite sheet, in one draw call. */
export class Sprites {
  private readonly waiting: Sprite[] = [];
  private readonly rows = new Rows({
    a_Center: 3,
    a_Normal: 3,
    a_Up: 3,
    a_Color: 3,
    a_Look: 3,
    a_Sheet: 3,
  });

  constructor(stage: Stage, texture: BaseTexture) {
    const uniforms = { u_Sheet: texture, u_SheetPixels: [texture.width, texture.height] };
    stage.add({ vertex, fragment, instances: this.rows, uniforms, blend: 'alpha' });
  }

  add(sprite: Sprite): void {
    this.waiting.push(sprite);
  }

  /** Replaces the last frame's sprites with those added since, the farthest first. */
  flush(): void {
    this.waiting.sort((a, b) => vec3.squaredLength(b.center) - vec3.squaredLength(a.center));
    this.rows.clear();
    for (const sprite of this.waiting) {
      const { center, normal, up, color, height, opacity, cover, frame, columns, rows } = sprite;
      const look = [height, opacity, cover];
      this.rows.push(...center, ...normal, ...up, ...color, ...look, frame, columns, rows);
    }
    this.waiting.length = 0;
  }
}
