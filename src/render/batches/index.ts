/** What effects are drawn with. Each batch is filled afresh in each frame, and drawn back to front with the rest. */
import type { BaseTexture } from 'pixi.js';
import { ZERO, type ReadonlyVec3 } from '../../math/vector';
import { Rows } from '../gpu/rows';
import type { Stage } from '../stage';
import glowFragment from './glow.frag?raw';
import glowVertex from './glow.vert?raw';
import ribbonFragment from './ribbon.frag?raw';
import ribbonVertex from './ribbon.vert?raw';
import shardFragment from './shard.frag?raw';
import shardVertex from './shard.vert?raw';
import spriteFragment from './sprite.frag?raw';
import spriteVertex from './sprite.vert?raw';

/** For rows that start with their offset from the camera. */
function distanceOf(data: Float32Array, start: number): number {
  return Math.sqrt(data[start] ** 2 + data[start + 1] ** 2 + data[start + 2] ** 2);
}

/** A spot or streak of light. */
export interface Glow {
  /** From the camera, in world axes. */
  center: ReadonlyVec3;
  /** From the centre to one end of a streak. Without it the glow is round. */
  halfAxis?: ReadonlyVec3;
  /** In metres. */
  radius: number;
  /** Linear. */
  color: ReadonlyVec3;
  brightness: number;
}

/** Where the radius stands in a glow's row. */
const GLOW_RADIUS = 6;

/** To its near side, so that a flash shines over the fireballs within it. */
function distanceToGlow(data: Float32Array, start: number): number {
  return distanceOf(data, start) - data[start + GLOW_RADIUS];
}

/** Soft spots and streaks of added light. */
export class GlowBatch {
  private readonly rows = new Rows({ a_Center: 3, a_HalfAxis: 3, a_Radius: 1, a_Color: 4 });

  /** `fragment` replaces the soft falloff. It has `v_Color`, and `v_Corner` from −1 to 1. */
  constructor(stage: Stage, fragment = glowFragment) {
    stage.add({
      vertex: glowVertex,
      fragment,
      instances: this.rows,
      blend: 'additive',
      distanceOf: distanceToGlow,
    });
  }

  /** Call it at the start of each frame. */
  clear(): void {
    this.rows.clear();
  }

  add({ center, halfAxis = ZERO, radius, color, brightness }: Glow): void {
    let at = this.rows.add();
    const { data } = this.rows;
    for (let axis = 0; axis < 3; axis++) data[at++] = center[axis];
    for (let axis = 0; axis < 3; axis++) data[at++] = halfAxis[axis];
    data[at++] = radius;
    for (let part = 0; part < 3; part++) data[at++] = color[part];
    data[at] = brightness;
  }
}

/** One frame of a sprite sheet, placed in the scene. */
export interface Sprite {
  /** From the camera, in world axes. */
  center: ReadonlyVec3;
  /** In metres. The width follows from the image. */
  height: number;
  /** A unit vector. A sprite that is not cylindrical leans from it to face the camera squarely. */
  up: ReadonlyVec3;
  /** Turns only about `up`. */
  isCylindrical?: boolean;
  /** Lies parallel to the screen, rather than facing the camera's position. */
  isFlat?: boolean;
  /** In sRGB, as a level writes it. */
  color: ReadonlyVec3;
  brightness: number;
  opacity: number;
  /** Adds its light, and hides nothing. */
  isAdditive?: boolean;
  /** In reading order. A fraction fades into the next frame. */
  frame: number;
  /** The frames across the sheet, and then down it. */
  columns: number;
  rows: number;
}

const LAYOUT = { a_Place: 4, a_Up: 3, a_Color: 4, a_Opacity: 1, a_Flags: 2, a_Sheet: 3 };

/** Flat images from one sprite sheet. */
export class SpriteBatch {
  private readonly rows = { alpha: new Rows(LAYOUT), additive: new Rows(LAYOUT) };

  constructor(stage: Stage, texture: BaseTexture) {
    const uniforms = { u_Sheet: texture, u_SheetPixels: [texture.width, texture.height] };
    const spec = { vertex: spriteVertex, fragment: spriteFragment, uniforms, distanceOf };
    for (const blend of ['alpha', 'additive'] as const) {
      stage.add({ ...spec, blend, instances: this.rows[blend] });
    }
  }

  /** Call it at the start of each frame. */
  clear(): void {
    this.rows.alpha.clear();
    this.rows.additive.clear();
  }

  /** Copies the sprite, so its vectors may be used again. */
  add(sprite: Sprite): void {
    const { center, up, color } = sprite;
    const rows = this.rows[sprite.isAdditive ? 'additive' : 'alpha'];
    let at = rows.add();
    const { data } = rows;
    for (let axis = 0; axis < 3; axis++) data[at++] = center[axis];
    data[at++] = sprite.height;
    for (let axis = 0; axis < 3; axis++) data[at++] = up[axis];
    for (let part = 0; part < 3; part++) data[at++] = color[part];
    data[at++] = sprite.brightness;
    data[at++] = sprite.opacity;
    data[at++] = sprite.isCylindrical ? 1 : 0;
    data[at++] = sprite.isFlat ? 1 : 0;
    data[at++] = sprite.frame;
    data[at++] = sprite.columns;
    data[at++] = sprite.rows;
  }
}

/** A point on the path of a ribbon. */
export interface RibbonPoint {
  /** From the camera, in world axes. */
  position: ReadonlyVec3;
  /** From 0 when new to 1 when faded away. */
  age: number;
}

/** Strips of added light that turn their flat side to the camera. */
export class RibbonBatch {
  private readonly rows = new Rows({
    a_From: 4,
    a_FromTangent: 3,
    a_To: 4,
    a_ToTangent: 3,
    a_Color: 3,
    a_Width: 1,
  });

  constructor(stage: Stage) {
    stage.add({
      vertex: ribbonVertex,
      fragment: ribbonFragment,
      instances: this.rows,
      blend: 'additive',
      distanceOf,
    });
  }

  /** Call it at the start of each frame. */
  clear(): void {
    this.rows.clear();
  }

  /** `width` is in metres, and `color` is linear. */
  add(points: readonly RibbonPoint[], width: number, color: ReadonlyVec3): void {
    for (let piece = 1; piece < points.length; piece++) {
      let at = this.rows.add();
      const { data } = this.rows;
      for (let end = piece - 1; end <= piece; end++) {
        // The pieces on both sides of a point share its tangent, so they meet without a gap.
        const { position, age } = points[end];
        const before = points[Math.max(end - 1, 0)].position;
        const after = points[Math.min(end + 1, points.length - 1)].position;
        for (let axis = 0; axis < 3; axis++) data[at++] = position[axis];
        data[at++] = age;
        for (let axis = 0; axis < 3; axis++) data[at++] = after[axis] - before[axis];
      }
      for (let part = 0; part < 3; part++) data[at++] = color[part];
      data[at] = width;
    }
  }
}

/** A tumbling scrap of metal. */
export interface Shard {
  /** From the camera, in world axes. */
  center: ReadonlyVec3;
  /** The unit axis that it tumbles about, and how far it has, in radians. */
  axis: ReadonlyVec3;
  angle: number;
  size: number;
  /** From 0 for cold metal to 1 for glowing. */
  heat: number;
}

/** A flattened, lopsided tetrahedron. */
const SPLINTER = {
  attributes: {
    a_Position: {
      size: 3,
      data: Float32Array.of(1, -0.1, 0.1, -0.7, -0.1, -0.6, -0.5, -0.1, 0.6, -0.2, 0.25, 0),
    },
  },
  indices: Uint32Array.of(0, 2, 1, 0, 1, 3, 1, 2, 3, 2, 0, 3),
};

/** Solid, sunlit scraps of metal that touch nothing, in one draw call. */
export class ShardBatch {
  private readonly rows = new Rows({ a_Center: 3, a_Turn: 4, a_Size: 1, a_Heat: 1 });

  constructor(stage: Stage) {
    stage.add({
      vertex: shardVertex,
      fragment: shardFragment,
      shape: SPLINTER,
      instances: this.rows,
      blend: 'opaque',
    });
  }

  /** Call it at the start of each frame. */
  clear(): void {
    this.rows.clear();
  }

  add({ center, axis, angle, size, heat }: Shard): void {
    this.rows.push(...center, ...axis, angle, size, heat);
  }
}
