import type { ReadonlyVec3 } from '../../math/vector';
import type { Camera } from '../../render/camera/camera';
import { DOT } from '../hud/pen/icons';
import type { Ink, Pen } from '../hud/pen/pen';

/** A line through points in the world, with a dot where it ends. */
export function drawPath(
  pen: Pen,
  camera: Camera,
  points: readonly ReadonlyVec3[],
  ink: Ink,
): void {
  const spots = points.map((point) => camera.project(point));
  spots.slice(1).forEach((to, index) => {
    const from = spots[index];
    const isSeen = from.isInFront && to.isInFront && (from.isOnScreen || to.isOnScreen);
    if (isSeen) pen.line(from, to, ink);
  });

  const end = spots.at(-1);
  if (end?.isOnScreen) pen.icon(DOT, end, { ...ink, scale: 1.4 });
}
