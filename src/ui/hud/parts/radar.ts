import { untransformPoint } from '../../../math/pose';
import { vec3 } from '../../../math/vector';
import type { ReadonlyVec3 } from '../../../math/vector';
import { blendedPose } from '../../../render/blended-pose';
import { COLORS } from '../../theme';
import { RADAR } from '../layout';
import type { HudPart } from '../part';
import { ARROW, circle, DIAMOND, DOT } from '../pen/icons';
import type { Icon } from '../pen/icons';

/** The disc is the plane of the wings, seen from above and behind. */
const RADIUS = RADAR.radius;
const TILT = 0.48;

/** The inner ring. Nearer things are spread out, and the rim is infinitely far. */
const HALF_WAY_METRES = 300;

/** A contact straight overhead stands this many radii above the disc. */
const STALK_SCALE = 0.6;

/** Where the lines at 45° either side of the nose meet the rim. */
const CONE = { x: RADIUS * Math.SQRT1_2, y: RADIUS * TILT * Math.SQRT1_2 };

const BACKING: Icon = { reach: RADIUS, shade: circle(RADIUS, TILT) };
const RIM: Icon = { reach: RADIUS, stroke: circle(RADIUS, TILT), lineWidth: 1 };
const GRID: Icon = {
  reach: RADIUS,
  lineWidth: 1,
  stroke: `${circle(RADIUS / 2, TILT)}M${-RADIUS} 0H${RADIUS}M${-CONE.x} ${-CONE.y}L0 0L${CONE.x} ${-CONE.y}`,
};

/** In radii from the centre: the point of the disc under a contact, and its height over that. */
function plotOnRadar(local: ReadonlyVec3): { x: number; y: number; height: number } {
  const root = Math.sqrt(vec3.length(local) / HALF_WAY_METRES);
  const direction = vec3.normalize(vec3.create(), local);
  const [ahead, up, right] = vec3.scale(direction, direction, root / (1 + root));
  return { x: right, y: -ahead * TILT, height: up * STALK_SCALE };
}

/** Each contact stands on a stalk that shows how far above or below the wings it is. */
export const radar: HudPart = {
  draw({ world, ship, blend, pen, layout, blips }) {
    if (ship === undefined || blips.length === 0) return;
    const { x, y, scale } = layout.radar;
    pen.icon(BACKING, layout.radar, { scale });
    pen.icon(GRID, layout.radar, { scale, color: COLORS.dim, alpha: 0.3 });
    pen.icon(RIM, layout.radar, { scale, color: COLORS.dim, alpha: 0.7 });
    pen.icon(ARROW, layout.radar, { scale: 0.45, angle: -Math.PI / 2, color: COLORS.accent });

    const pose = blendedPose(world, ship, blend);
    const radius = RADIUS * scale;
    for (const { position, color, isGoal } of blips) {
      const plot = plotOnRadar(untransformPoint(vec3.create(), position, pose));
      const foot = { x: x + plot.x * radius, y: y + plot.y * radius };
      const head = { x: foot.x, y: foot.y - plot.height * radius };
      pen.line(foot, head, { color, alpha: 0.55 });
      pen.icon(isGoal ? DIAMOND : DOT, head, { color, scale: isGoal ? 0.55 : 1 });
    }
  },
};
