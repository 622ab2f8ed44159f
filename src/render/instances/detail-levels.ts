/**
 * The least radius, in pixels, at which each level of detail is drawn. Below the last, a point is.
 */
export const DETAIL_PIXELS = [64, 20, 6, 1.5] as const;

export const MOST_POINT_PIXELS = DETAIL_PIXELS[DETAIL_PIXELS.length - 1];

/** A point fainter than this would not change its pixel. */
export const LEAST_POINT_PIXELS = 0.06;

export function detailLevelOf(pixels: number): number {
  // From the coarse end, where most of a crowd is.
  let level: number = DETAIL_PIXELS.length;
  while (level > 0 && pixels >= DETAIL_PIXELS[level - 1]) level--;
  return level;
}
