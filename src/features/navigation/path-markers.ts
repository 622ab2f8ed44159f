/** Marks the high and low points of the predicted path, where it meets the ground, and the ship on the map. */
import { positionOf, radiusOf } from '../../components/body';
import { Collider } from '../../components/collider';
import { RigidBody } from '../../components/rigid-body';
import type { Entity } from '../../ecs';
import { vec3, type ReadonlyVec3 } from '../../math/vector';
import { closestPoint, rayCast } from '../../physics/queries';
import type { Trajectory, TrajectoryPoint } from '../../physics/trajectory';
import { displacement } from '../../steering';
import { formatDistance, formatTime } from '../../ui/format';
import { ARROW, circlePath, type Icon } from '../../ui/hud/icons';
import { overlaps } from '../../ui/hud/layout';
import type { HudFrame, HudPart } from '../../ui/hud/part';
import { COLORS } from '../../ui/theme';
import type { Forecaster } from './forecaster';
import { originOf } from './path-layer';
import { aidsOf } from './settings';

const APSIS: Icon = { halfSize: 6, stroke: circlePath(4.5), shade: circlePath(4.5) };
const IMPACT: Icon = { halfSize: 7, stroke: 'M-6 -6L6 6M-6 6L6 -6', lineWidth: 2.5 };

/** An orbit whose apsides differ by less than this share is a circle, on which they would wander. */
const ROUNDNESS = 0.002;
/** A marker nearer than this many of the ship's radii would only hide the ship. */
const CLEAR_RADII = 4;
/** Behind a planet a marker is this faint on the map. Elsewhere it is left out. */
const HIDDEN_ALPHA = 0.4;

export function pathMarkers(forecaster: Forecaster): HudPart {
  return {
    // After the mission's markers, whose words come first.
    order: 2,
    draw(frame) {
      const { world, ship, camera } = frame;
      const aids = aidsOf(world);
      if (ship === undefined || !world.has(ship, RigidBody) || !(aids.path || camera.showsMap))
        return;

      const path = forecaster.pathOf(world, ship);
      if (camera.showsMap) markShip(frame, path);
      if (!aids.path) return;
      for (const marker of markersOf(frame, path)) drawMarker(frame, ship, path, marker);
    },
  };
}

interface PathMarker {
  readonly point: TrajectoryPoint;
  readonly icon: Icon;
  readonly color: number;
  readonly caption: string;
}

function markersOf(frame: HudFrame, path: Trajectory): PathMarker[] {
  const { apoapsis, periapsis, impact, primary } = path;
  const markers: PathMarker[] = [];
  if (impact) {
    const caption = `Impact ${formatTime(impact.time - frame.world.time, 0)}`;
    markers.push({ point: impact, icon: IMPACT, color: COLORS.danger, caption });
  }

  const [high, low] = [apoapsis, periapsis].map((point) => point && vec3.length(point.position));
  if (primary === undefined || (high && low && high - low < ROUNDNESS * high)) return markers;
  for (const [name, point] of [['High', apoapsis] as const, ['Low', periapsis] as const]) {
    if (!point) continue;
    const caption = `${name} ${formatDistance(heightOf(frame, primary, point.position))}`;
    markers.push({ point, icon: APSIS, color: COLORS.accent, caption });
  }
  return markers;
}

function heightOf({ world }: HudFrame, primary: Entity, offset: ReadonlyVec3): number {
  if (!world.has(primary, Collider)) return vec3.length(offset);
  const point = vec3.add(vec3.create(), positionOf(world, primary), offset);
  return closestPoint(world, primary, point).distance;
}

function drawMarker(frame: HudFrame, ship: Entity, path: Trajectory, marker: PathMarker): void {
  const { world, blend, camera, pen, origin, captions } = frame;
  const place = vec3.add(vec3.create(), originOf(world, path, blend), marker.point.position);
  const spot = camera.project(place);
  if (!spot.isOnScreen || vec3.distance(place, origin) < CLEAR_RADII * radiusOf(world, ship))
    return;

  const direction = displacement(camera.position, place);
  const ray = { origin: camera.position, direction, maxDistance: 0.98 * vec3.length(direction) };
  const isHidden = rayCast(world, ray, { filter: (body) => body === path.primary }) !== undefined;
  if (isHidden && !camera.showsMap) return;

  const ink = { color: marker.color, alpha: isHidden ? HIDDEN_ALPHA : 1 };
  pen.icon(marker.icon, spot, ink);
  const size = pen.measure(marker.caption);
  const corner = { x: spot.x - size.width / 2, y: spot.y - size.height - 8 };
  if (captions.some((other) => overlaps(other, { ...corner, ...size }))) return;
  captions.push(pen.text(marker.caption, corner, ink));
}

/** On the map the ship is too small to see, so an arrow shows where it is and which way it goes. */
function markShip({ world, blend, camera, pen, origin }: HudFrame, path: Trajectory): void {
  const spot = camera.project(origin);
  const [from, to] = [path.points[0], path.points[1] ?? path.points[0]].map(({ position }) =>
    camera.project(vec3.add(vec3.create(), originOf(world, path, blend), position)),
  );
  const angle = Math.atan2(to.y - from.y, to.x - from.x);
  if (spot.isOnScreen) pen.icon(ARROW, spot, { angle, color: COLORS.ink });
}
