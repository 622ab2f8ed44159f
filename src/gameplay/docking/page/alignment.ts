import { toLocal } from '../../../components/body';
import type { Entity } from '../../../ecs';
import { rotate } from '../../../math/rotation';
import { degrees } from '../../../math/scalar';
import { vec3 } from '../../../math/vector';
import { formatDistance, formatSigned } from '../../../ui/format';
import { drawReading } from '../../../ui/hud/meter';
import type { HudFrame } from '../../../ui/hud/part';
import { circle } from '../../../ui/hud/pen/icons';
import type { Icon } from '../../../ui/hud/pen/icons';
import type { Point } from '../../../ui/hud/pen/pen';
import { COLORS } from '../../../ui/theme';
import { portPose } from '../measure';
import type { DockingMeasure } from '../measure';
import { DockingPort } from '../port';

interface Approach {
  readonly ship: Entity;
  readonly station: Entity;
  readonly measure: DockingMeasure;
}

const RADIUS = 36;
const ROW_HEIGHT = 18;
const READINGS_WIDTH = 112;

const DIAL: Icon = {
  reach: RADIUS,
  lineWidth: 1,
  shade: circle(RADIUS),
  stroke: `${circle(RADIUS)}${circle(RADIUS / 3)}M-36 0H-26M36 0H26M0 -36V-26M0 36V26`,
};
const BERTH: Icon = { reach: 16, lineWidth: 2, stroke: `${circle(4)}M-16 0H-4M16 0H4M0 -4V-10` };

/** Each reading turns green within the port's limit. */
export function drawAlignment(frame: HudFrame, approach: Approach): void {
  const { world, pen, layout } = frame;
  const { distance, speed, angle, roll } = approach.measure;
  const limits = world.get(approach.station, DockingPort);
  const readings = [
    ['Range', formatDistance(distance), distance <= limits.radius],
    ['Speed', `${speed.toFixed(1)} m/s`, speed <= limits.maxSpeed],
    ['Nose', `${Math.round(degrees(angle))}°`, angle <= limits.maxAngle],
    ['Roll', `${formatSigned(degrees(roll))}°`, Math.abs(roll) <= limits.maxRoll],
  ] as const;

  const block = layout.briefing.take(2 * RADIUS + 14);
  const top = block.y + 12;
  drawDial(frame, { x: block.x + RADIUS, y: top + RADIUS }, approach);
  readings.forEach(([caption, value, isGood], index) => {
    const x = block.x + 2 * RADIUS + 12;
    const row = { x, y: top + index * ROW_HEIGHT, width: READINGS_WIDTH, height: ROW_HEIGHT };
    drawReading(pen, row, caption, value, isGood ? COLORS.good : COLORS.warn);
  });
}

/** Shows where the lane lies from the ship, and how the berth is rolled: steer towards the mark. */
function drawDial({ world, pen }: HudFrame, center: Point, approach: Approach): void {
  const { ship, station, measure } = approach;
  const { radius } = world.get(station, DockingPort);
  const toLane = vec3.fromValues(0, -measure.offset[1], -measure.offset[2]);
  const miss = vec3.length(toLane);
  const [, up, right] = toLocal(
    world,
    ship,
    rotate(toLane, toLane, portPose(world, station).rotation),
  );

  // The port's radius lands on the inner ring, and no distance goes past the rim.
  const scale = RADIUS / (miss + 2 * radius);
  const mark = { x: center.x + right * scale, y: center.y - up * scale };
  pen.icon(DIAL, center, { color: COLORS.dim, alpha: 0.8 });
  pen.icon(BERTH, mark, {
    angle: -measure.roll,
    color: miss <= radius ? COLORS.good : COLORS.warn,
  });
}
