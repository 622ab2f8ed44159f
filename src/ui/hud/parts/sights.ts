import { velocityOf } from '../../../components/body';
import { transformPoint } from '../../../math/pose';
import { clamp } from '../../../math/scalar';
import { vec3 } from '../../../math/vector';
import type { ReadonlyVec3 } from '../../../math/vector';
import { blendedPose } from '../../../render/blended-pose';
import { COLORS } from '../../theme';
import type { HudFrame, HudPart } from '../part';
import { circle } from '../pen/icons';
import type { Icon } from '../pen/icons';
import type { Point } from '../pen/pen';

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

    const pose = blendedPose(world, ship, blend);
    const sight = camera.project(transformPoint(vec3.create(), [sightRange, 0, 0], pose));
    if (sight.isOnScreen) pen.icon(NOSE, sight, { color: COLORS.accent });

    const velocity = velocityOf(world, ship);
    if (vec3.length(velocity) < MIN_SPEED) return;
    const direction = vec3.normalize(velocity, velocity);
    drawCourse(frame, GOING_TO, direction, sight);
    drawCourse(frame, COMING_FROM, vec3.negate(direction, direction), sight);
  },
};

function drawCourse(frame: HudFrame, icon: Icon, direction: ReadonlyVec3, sight: Point): void {
  const { camera, pen, origin, sightRange } = frame;
  const spot = camera.project(vec3.scaleAndAdd(vec3.create(), origin, direction, sightRange));
  const gap = Math.hypot(spot.x - sight.x, spot.y - sight.y);
  const alpha = clamp((2 * gap) / CLEAR_RADIUS - 1, 0, 1);
  if (spot.isOnScreen) pen.icon(icon, spot, { color: COLORS.good, alpha });
}
