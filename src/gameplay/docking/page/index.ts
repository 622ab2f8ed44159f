/** Docking's part of the HUD: the approach lane and the alignment dial. */
import { poseOf, radiusOf, toLocal } from '../../../components/body';
import type { Entity } from '../../../ecs';
import { transformPoint, untransformPoint } from '../../../math/pose';
import { rotate } from '../../../math/rotation';
import { clamp, degrees } from '../../../math/scalar';
import { vec3 } from '../../../math/vector';
import type { Feature } from '../../../page/feature';
import { blendedPose } from '../../../render/blended-pose';
import { formatDistance, formatSigned } from '../../../ui/format';
import { circlePath, type Icon } from '../../../ui/hud/icons';
import { drawnPoint, nearestEntities } from '../../../ui/hud/markers';
import { drawReading } from '../../../ui/hud/meter';
import type { HudFrame, HudPart } from '../../../ui/hud/part';
import type { Point } from '../../../ui/hud/pen';
import { COLORS } from '../../../ui/theme';
import { measureDocking, portPose, type DockingMeasure } from '../measure';
import { DockingPort } from '../port';

/** Further out than these, in metres, the aids would only be clutter. */
const LANE_RANGE = 2000;
const ALIGNMENT_RANGE = 600;

export default function dockingPage(): Feature {
  return { hud: [dockingHud] };
}

/** Aids for the berth that the mission leads to, or with no mission for the nearest. */
function dockingHud(): HudPart {
  return {
    // After the mission's objectives and markers.
    order: 1,
    draw(frame) {
      const { world, ship } = frame;
      const ports = world
        .query(DockingPort)
        .filter((entity) => entity !== ship && (!frame.hasGoal || isGoal(frame, entity)));
      const station = nearestEntities(frame, ports, 1).at(0);
      if (ship === undefined || station === undefined) return;

      const measure = measureDocking(world, ship, station);
      if (measure.distance < LANE_RANGE) drawLane(frame, ship, station);
      if (measure.distance < ALIGNMENT_RANGE) drawAlignment(frame, { ship, station, measure });
    },
  };
}

function isGoal(frame: HudFrame, station: Entity): boolean {
  const { world, blips } = frame;
  const berth = drawnPoint(frame, station, portPose(world, station).position);
  const { radius } = world.get(station, DockingPort);
  return blips.some((blip) => blip.isGoal && vec3.distance(blip.position, berth) < radius);
}

const HOOPS = 5;

/** In radii of the ship: the gap between hoops, and their half width and half height. */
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

/** Hoops to fly through on the way in. They turn with the berth. */
function drawLane(frame: HudFrame, ship: Entity, station: Entity): void {
  const { world, blend, camera, pen } = frame;
  const size = Math.max(1, radiusOf(world, ship));
  const port = portPose(world, station);
  const [atTick, asDrawn] = [poseOf(world, station), blendedPose(world, station, blend)];

  for (let index = 1; index <= HOOPS; index++) {
    const corners = OUTLINE.map(([right, up]) => {
      const point = vec3.scale(vec3.create(), [index * SPACING, up * HIGH, right * WIDE], size);
      transformPoint(point, point, port);
      untransformPoint(point, point, atTick);
      return transformPoint(point, point, asDrawn);
    });
    const spots = corners.map((corner) => camera.project(corner));
    // A hoop fades as the ship reaches it, before its lines sweep across the whole view.
    const hoopsAhead = Math.min(...spots.map(({ depth }) => depth)) / (SPACING * size);
    pen.path(spots, { color: COLORS.good, alpha: 0.7 * clamp(hoopsAhead - 0.6, 0, 1) });
  }
}

interface Approach {
  readonly ship: Entity;
  readonly station: Entity;
  readonly measure: DockingMeasure;
}

const RADIUS = 36;
const ROW_HEIGHT = 18;
const READINGS_WIDTH = 112;

const DIAL: Icon = {
  halfSize: RADIUS,
  lineWidth: 1,
  shade: circlePath(RADIUS),
  stroke: `${circlePath(RADIUS)}${circlePath(RADIUS / 3)}M-36 0H-26M36 0H26M0 -36V-26M0 36V26`,
};
const BERTH: Icon = {
  halfSize: 16,
  lineWidth: 2,
  stroke: `${circlePath(4)}M-16 0H-4M16 0H4M0 -4V-10`,
};

/** Each reading turns green within the port's limit. */
function drawAlignment(frame: HudFrame, approach: Approach): void {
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
  rotate(toLane, toLane, portPose(world, station).rotation);
  const [, up, right] = toLocal(world, ship, toLane);
  // The port's radius lands on the inner ring, and no distance goes past the rim.
  const scale = RADIUS / (miss + 2 * radius);
  const mark = { x: center.x + right * scale, y: center.y - up * scale };
  pen.icon(DIAL, center, { color: COLORS.dim, alpha: 0.8 });
  pen.icon(BERTH, mark, {
    angle: -measure.roll,
    color: miss <= radius ? COLORS.good : COLORS.warn,
  });
}
