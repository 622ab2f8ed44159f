/** A sprite sheet of a ball of fire that billows, cools to smoke and thins away. */
import type { BaseTexture } from 'pixi.js';
import { createNoise3D } from 'simplex-noise';
import { Random } from '../../../math/random';
import { clamp } from '../../../math/scalar';
import { paintTexture } from '../batches/painted-texture';
import type { Pixel } from '../batches/painted-texture';

/** Frames across and down. Few are needed, as each fades into the next. */
export const FIREBALL_GRID = 4;
const FRAME_PIXELS = 128;
const OCTAVES = 4;

export function fireballSheet(): BaseTexture {
  const random = new Random(3);
  const noise = createNoise3D(() => random.next());

  /** From 0 in the creases to about 1 on the bulges. */
  function billows(x: number, y: number, z: number): number {
    let sum = 0;
    for (let frequency = 1; frequency < 2 ** OCTAVES; frequency *= 2) {
      sum += Math.abs(noise(x * frequency, y * frequency, z * frequency)) / frequency;
    }
    return sum;
  }

  function fireAt(x: number, y: number, age: number): Pixel {
    const radius = Math.hypot(x, y);
    if (radius > 1) return [0, 0, 0, 0];

    // The pattern lies on a dome, so the ball looks round, and swells, so the fire rolls outwards.
    const zoom = 1.25 - 0.4 * age;
    const dome = Math.sqrt(1 - radius * radius);
    const bulge = billows(x * zoom, y * zoom, 0.5 * dome + 0.45 * age);
    const depth = 0.6 + 0.32 * bulge - radius;

    // A crust of soot forms on the bulges first, and the fire shows through the creases.
    const crust = (bulge - 0.45) * (0.65 + 0.3 * age) + 0.38 * age;
    const heat = (0.56 + 0.8 * depth) * (1 - 0.6 * age) - crust;
    const edge = clamp(Math.min(4.5 * depth, 8 * (1 - radius)), 0, 1);
    const thinning = clamp((1 - age) * (1.1 + 1.2 * bulge), 0, 1);
    return [...colorAt(heat, bulge), edge * thinning];
  }

  return paintTexture(FIREBALL_GRID * FRAME_PIXELS, (x, y) => {
    const [column, row] = [x * FIREBALL_GRID, y * FIREBALL_GRID];
    const frame = Math.floor(row) * FIREBALL_GRID + Math.floor(column);
    const age = frame / (FIREBALL_GRID * FIREBALL_GRID - 1);
    return fireAt(2 * (column % 1) - 1, 2 * (row % 1) - 1, age);
  });
}

/** As things get hotter, red comes in first, then green, then blue. What is cold is smoke. */
function colorAt(heat: number, bulge: number): [number, number, number] {
  const smoke = 0.04 + 0.075 * bulge;
  const glow = Math.max(heat, 0);
  return [smoke + 1.1 * glow, smoke + 0.55 * glow ** 1.7, smoke + 0.25 * glow ** 3];
}
