/** Geometry on the screen, in CSS pixels. */
import { clamp } from '../../../math/scalar';
import type { Point } from '../../../ui/hud/pen';

export function pixelsBetween(a: Point, b: Point): number {
  return Math.hypot(a.x - b.x, a.y - b.y);
}

export function pixelsToLine(point: Point, line: readonly Point[]): number {
  let least = pixelsBetween(point, line[0]);
  for (let index = 1; index < line.length; index++) {
    const [from, to] = [line[index - 1], line[index]];
    const [dx, dy] = [to.x - from.x, to.y - from.y];
    const along = ((point.x - from.x) * dx + (point.y - from.y) * dy) / (dx * dx + dy * dy);
    const share = clamp(along || 0, 0, 1);
    const nearest = { x: from.x + share * dx, y: from.y + share * dy };
    least = Math.min(least, pixelsBetween(point, nearest));
  }
  return least;
}

export function isInConvex(point: Point, corners: readonly Point[]): boolean {
  const sides = corners.map((from, index) => {
    const to = corners[(index + 1) % corners.length];
    return (to.x - from.x) * (point.y - from.y) - (to.y - from.y) * (point.x - from.x);
  });
  return sides.every((side) => side > 0) || sides.every((side) => side < 0);
}

/** `a` and `b` are opposite corners. */
export function isInBox({ x, y }: Point, a: Point, b: Point): boolean {
  return (x - a.x) * (x - b.x) <= 0 && (y - a.y) * (y - b.y) <= 0;
}
