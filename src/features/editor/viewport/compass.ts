/** The world's axes in a corner of the view. A click on one looks from that side. */
import { unrotate } from '../../../math/rotation';
import { vec3 } from '../../../math/vector';
import type { Lens } from '../../../render/camera/lens';
import type { Point } from '../../../ui/hud/pen';
import { AXES } from './gizmo';

const MARGIN_PIXELS = 48;
const ARM_PIXELS = 30;

export interface CompassPoint {
  readonly axis: number;
  readonly isPositive: boolean;
  readonly direction: vec3;
  readonly spot: Point;
}

/** The nearest point comes first. */
export function compassOf(lens: Lens): { middle: Point; points: CompassPoint[] } {
  const middle = { x: lens.width - MARGIN_PIXELS, y: MARGIN_PIXELS };
  const points = AXES.flatMap((unit, axis) =>
    [1, -1].map((sign) => {
      const direction = vec3.scale(vec3.create(), unit, sign);
      const [ahead, up, right] = unrotate(vec3.create(), direction, lens.rotation);
      const spot = { x: middle.x + ARM_PIXELS * right, y: middle.y - ARM_PIXELS * up };
      return { axis, isPositive: sign > 0, direction, spot, ahead };
    }),
  );
  return { middle, points: points.sort((a, b) => a.ahead - b.ahead) };
}
