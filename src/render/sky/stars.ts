import { Random } from '../../math/random';
import { vec3 } from '../../math/vector';
import type { ReadonlyVec3 } from '../../math/vector';
import { Rows } from '../instances/rows';

/** Lays the band of the galaxy aslant across the view of a ship that faces +X. */
export const GALACTIC_POLE: ReadonlyVec3 = vec3.normalize(vec3.create(), [-0.12, 0.88, 0.46]);

/** Over the whole sky. About a ninth of them are in view. */
const STAR_COUNT = 22_000;

/** The share that crowds into the band, and how flat the band is. */
const BAND_SHARE = 0.5;
const BAND_FLATTENING = 0.8;

/** As in the real sky, each step up in brightness has far fewer stars. */
const FAINTEST = 0.045;
const BRIGHTEST = 14;
const RARITY = 0.72;

/** Linear, from blue giants to red dwarfs. */
const COLORS: readonly ReadonlyVec3[] = [
  [0.5, 0.68, 1.3],
  [0.72, 0.85, 1.2],
  [0.9, 0.95, 1.1],
  [1, 1, 1],
  [1.1, 0.95, 0.75],
  [1.25, 0.8, 0.48],
  [1.3, 0.6, 0.38],
];

export function scatterStars(seed: number, density: number): Rows {
  const random = new Random(seed);
  const rows = new Rows({ a_Direction: 3, a_Color: 3, a_Brightness: 1 });
  const direction = vec3.create();

  for (let star = 0; star < STAR_COUNT * density; star++) {
    random.direction(direction);
    if (random.next() < BAND_SHARE) {
      const latitude = vec3.dot(direction, GALACTIC_POLE);
      vec3.scaleAndAdd(direction, direction, GALACTIC_POLE, -BAND_FLATTENING * latitude);
    }
    const brightness = Math.min(FAINTEST / random.next() ** RARITY, BRIGHTEST);
    rows.push(...direction, ...random.pick(COLORS), brightness);
  }
  return rows;
}
