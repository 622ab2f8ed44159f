import { poseOf, radiusOf } from '../../../components/body';
import type { Entity } from '../../../ecs';
import { transformPoint, untransformPoint } from '../../../math/pose';
import { clamp } from '../../../math/scalar';
import { vec3 } from '../../../math/vector';
import { blendedPose } from '../../../render/blended-pose';
import type { HudFrame } from '../../../ui/hud/part';
import { COLORS } from '../../../ui/theme';
import { portPose } from '../measure';

const FRAMES = 5;

/** In radii of the ship: the gap between frames, and their half width and half height. */
const SPACING = 14;
const [WIDE, HIGH] = [2.6, 1.6];

/** Open at the top, so that it shows which way is up. */
const OUTLINE = [
  [0.6, 1],
  [1, 1],
  [1, -1],
  [-1, -1],
  [-1, 1],
  [-0.6, 1],
];

/** Frames to fly through on the way in. They turn with the berth. */
export function drawLane(frame: HudFrame, ship: Entity, station: Entity): void {
  const { world, blend, camera, pen } = frame;
  const size = Math.max(1, radiusOf(world, ship));
  const port = portPose(world, station);
  const [atTick, asDrawn] = [poseOf(world, station), blendedPose(world, station, blend)];

  for (let index = 1; index <= FRAMES; index++) {
    const corners = OUTLINE.map(([right, up]) => {
      const point = vec3.scale(vec3.create(), [index * SPACING, up * HIGH, right * WIDE], size);
      transformPoint(point, point, port);
      untransformPoint(point, point, atTick);
      return transformPoint(point, point, asDrawn);
    });
    const spots = corners.map((corner) => camera.project(corner));
    // A frame fades as the ship reaches it, before its lines sweep across the whole view.
    const framesAhead = Math.min(...spots.map(({ depth }) => depth)) / (SPACING * size);
    pen.path(spots, { color: COLORS.good, alpha: 0.7 * clamp(framesAhead - 0.6, 0, 1) });
  }
}
