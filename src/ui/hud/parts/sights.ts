import { velocityOf } from '../../../components/body';
import { transformPoint } from '../../../math/pose';
import { clamp } from '../../../math/scalar';
import { vec3 } from '../../../math/vector';
import { blendedPose } from '../../../render/blended-pose';
import { COLORS } from '../../theme';
import type { HudPart } from '../part';
import { circle } from '../pen/icons';
import type { Icon } from '../pen/icons';

const NOSE: Icon = {
  reach: 22,
  stroke: 'M-13 -8A15 15 0 0 0 -13 8M13 -8A15 15 0 0 1 13 8M-15 0H-22M15 0H22',
  fill: circle(1.8),
  lineWidth: 2,
};
const GOING_TO: Icon = { reach: 10, stroke: `${circle(5)}M-5 0H-10M5 0H10M0 -5V-9` };
const COMING_FROM: Icon = { reach: 10, stroke: `${circle(5)}M-3 -3L3 3M-3 3L3 -3` };

/** Slower than this, the direction of travel is mostly noise. */
const MIN_SPEED = 0.5;

/** The velocity marker fades within this many pixels of the sight, so as not to hide the target. */
const CLEAR_RADIUS = 30;

/** Where the nose points, and where the ship is really going. */
export const sights: HudPart = {
  draw(frame) {
    const { world, ship, blend, camera, pen, sightRange } = frame;
    if (ship === undefined || camera.mode === 'orbit') return;

    const ahead = transformPoint(
      vec3.create(),
      [sightRange, 0, 0],
      blendedPose(world, ship, blend),
    );
    const sight = camera.project(ahead);
    if (sight.isOnScreen) pen.icon(NOSE, sight, { color: COLORS.accent });

    const velocity = velocityOf(world, ship);
    const speed = vec3.length(velocity);
    if (speed < MIN_SPEED) return;
    for (const [icon, sense] of [
      [GOING_TO, 1],
      [COMING_FROM, -1],
    ] as const) {
      const place = vec3.scaleAndAdd(ahead, frame.origin, velocity, (sense * sightRange) / speed);
      const spot = camera.project(place);
      const alpha = clamp(
        (2 * Math.hypot(spot.x - sight.x, spot.y - sight.y)) / CLEAR_RADIUS - 1,
        0,
        1,
      );
      if (spot.isOnScreen) pen.icon(icon, spot, { color: COLORS.good, alpha });
    }
  },
};
