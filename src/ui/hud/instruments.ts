/** The HUD parts that show the ship's own state: speed, sights and radar. */
import { positionOf, velocityOf } from '../../components/body';
import { FlightStatus } from '../../components/flight-status';
import { RigidBody } from '../../components/rigid-body';
import type { Entity, Row, World } from '../../ecs';
import { transformPoint, untransformPoint } from '../../math/pose';
import { clamp } from '../../math/scalar';
import { vec3, type ReadonlyVec3 } from '../../math/vector';
import { primaryAt } from '../../physics/gravity';
import { blendedPose } from '../../render/blended-pose';
import { COLORS } from '../theme';
import { ARROW, circlePath, DIAMOND, DOT, type Icon } from './icons';
import { RADAR } from './layout';
import { drawMeter } from './meter';
import type { HudFrame, HudPart } from './part';
import type { Point } from './pen';

type Status = Row<typeof FlightStatus.fields & typeof FlightStatus.state>;

/** The share of the throttle bar that stands for reverse. */
const REVERSE_SHARE = 0.2;

/** Speed, and the throttle of a ship that has one. */
export const speed: HudPart = {
  draw(frame) {
    const { world, ship, pen, layout } = frame;
    if (ship === undefined || !world.has(ship, RigidBody)) return;
    const status = world.has(ship, FlightStatus) ? world.get(ship, FlightStatus) : undefined;
    if (status) drawThrottle(frame, status);

    const row = layout.gauges.take(38);
    const value = vec3.length(orbitalVelocityOf(world, ship));
    const digits = value.toFixed(value < 9.95 ? 1 : 0);
    const figure = pen.text(digits, { x: row.x - 2, y: row.y }, { style: 'figure' });
    pen.text('m/s', { x: figure.x + figure.width + 2, y: row.y + 17 }, { color: COLORS.dim });
  },
};

/** Against the well that the ship orbits, if any, since a moon takes its ships along. */
function orbitalVelocityOf(world: World, ship: Entity): vec3 {
  const velocity = velocityOf(world, ship);
  const primary = primaryAt(world, positionOf(world, ship), ship);
  if (primary !== undefined) vec3.subtract(velocity, velocity, velocityOf(world, primary));
  return velocity;
}

function drawThrottle({ pen, layout }: HudFrame, status: Status): void {
  const row = layout.gauges.take(24);
  const { throttle } = status;
  const { caption, color } = modeOf(status);
  const lever = REVERSE_SHARE + throttle * (throttle < 0 ? REVERSE_SHARE : 1 - REVERSE_SHARE);

  drawMeter(pen, { ...row, height: 4 }, color, lever, REVERSE_SHARE);
  pen.box({ x: row.x + REVERSE_SHARE * row.width - 1, y: row.y - 2, width: 2, height: 8 });
  const captionColor = color === COLORS.accent ? COLORS.dim : color;
  pen.text(caption, { x: row.x - 1, y: row.y + 9 }, { style: 'caption', color: captionColor });
}

function modeOf({ boosting, braking, assist }: Status): { caption: string; color: number } {
  if (braking) return { caption: 'Brake', color: COLORS.danger };
  if (boosting) return { caption: 'Boost', color: COLORS.warn };
  if (!assist) return { caption: 'Assist off', color: COLORS.warn };
  return { caption: 'Throttle', color: COLORS.accent };
}

const NOSE: Icon = {
  halfSize: 22,
  stroke: 'M-13 -8A15 15 0 0 0 -13 8M13 -8A15 15 0 0 1 13 8M-15 0H-22M15 0H22',
  fill: circlePath(1.8),
  lineWidth: 2,
};
const GOING_TO: Icon = { halfSize: 10, stroke: `${circlePath(5)}M-5 0H-10M5 0H10M0 -5V-9` };
const COMING_FROM: Icon = { halfSize: 10, stroke: `${circlePath(5)}M-3 -3L3 3M-3 3L3 -3` };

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

    const velocity = orbitalVelocityOf(world, ship);
    if (vec3.length(velocity) < MIN_SPEED) return;
    const direction = vec3.normalize(velocity, velocity);
    drawVelocityMarker(frame, GOING_TO, direction, sight);
    drawVelocityMarker(frame, COMING_FROM, vec3.negate(direction, direction), sight);
  },
};

function drawVelocityMarker(
  frame: HudFrame,
  icon: Icon,
  direction: ReadonlyVec3,
  sight: Point,
): void {
  const { camera, pen, origin, sightRange } = frame;
  const spot = camera.project(vec3.scaleAndAdd(vec3.create(), origin, direction, sightRange));
  const gap = Math.hypot(spot.x - sight.x, spot.y - sight.y);
  const alpha = clamp((2 * gap) / CLEAR_RADIUS - 1, 0, 1);
  if (spot.isOnScreen) pen.icon(icon, spot, { color: COLORS.good, alpha });
}

/** The disc is the plane of the wings, seen from above and behind. */
const RADIUS = RADAR.radius;
const TILT = 0.48;

/** The inner ring. Nearer things are spread out, and the rim is infinitely far. */
const HALF_WAY_METRES = 300;

/** A contact straight overhead stands this many radii above the disc. */
const STALK_SCALE = 0.6;

/** Where the lines at 45° either side of the nose meet the rim. */
const CONE = { x: RADIUS * Math.SQRT1_2, y: RADIUS * TILT * Math.SQRT1_2 };

const BACKING: Icon = { halfSize: RADIUS, shade: circlePath(RADIUS, TILT) };
const RIM: Icon = { halfSize: RADIUS, stroke: circlePath(RADIUS, TILT), lineWidth: 1 };
const GRID: Icon = {
  halfSize: RADIUS,
  lineWidth: 1,
  stroke: `${circlePath(RADIUS / 2, TILT)}M${-RADIUS} 0H${RADIUS}M${-CONE.x} ${-CONE.y}L0 0L${CONE.x} ${-CONE.y}`,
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
    for (const { position, color, isGoal, isFaint } of blips) {
      const plot = plotOnRadar(untransformPoint(vec3.create(), position, pose));
      const foot = { x: x + plot.x * radius, y: y + plot.y * radius };
      const head = { x: foot.x, y: foot.y - plot.height * radius };
      if (isFaint) {
        pen.icon(DOT, head, { color, alpha: 0.4, scale: 0.4 });
        continue;
      }
      pen.line(foot, head, { color, alpha: 0.55 });
      pen.icon(isGoal ? DIAMOND : DOT, head, { color, scale: isGoal ? 0.55 : 1 });
    }
  },
};
