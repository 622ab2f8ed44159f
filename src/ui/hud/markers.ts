/** Pointing at things in the world. */
import { positionOf, radiusOf } from '../../components/body';
import { nearestOf } from '../../components/nearest';
import type { Entity } from '../../ecs';
import { clamp } from '../../math/scalar';
import { vec3, type ReadonlyVec3 } from '../../math/vector';
import { blendedPosition } from '../../render/blended-pose';
import { formatDistance } from '../format';
import { ARROW, CORNER, DIAMOND } from './icons';
import { overlaps } from './layout';
import type { HudFrame } from './part';
import type { Ink, Point } from './pen';

/** Arrows stand on an ellipse this share of the screen across, clear of the corners' readouts. */
const ARROW_RING = 0.62;

/** Brackets stay easy to see on a far ship, and stay on the screen round a near one. */
const BRACKET_HALF_SIZE = { min: 11, max: 110 };

/** A ship with a radius of more than this many pixels needs no marker, unless it is a threat. */
export const MAX_MARKED_RADIUS = 40;

/** The distance from the ship to a point, in metres. */
export function rangeTo({ origin }: HudFrame, position: ReadonlyVec3): number {
  return vec3.distance(origin, position);
}

/** Where this frame draws the entity. */
export function drawnPosition({ world, blend }: HudFrame, entity: Entity): vec3 {
  return blendedPosition(world, entity, blend);
}

/** Moves a point that was worked out at the tick to where its entity is drawn, between two ticks. */
export function drawnPoint(frame: HudFrame, entity: Entity, point: ReadonlyVec3): vec3 {
  const offset = vec3.subtract(vec3.create(), point, positionOf(frame.world, entity));
  return vec3.add(offset, offset, drawnPosition(frame, entity));
}

/** The nearest few, since a marker on each of a hundred ships would hide the view. */
export function nearestEntities(
  frame: HudFrame,
  entities: Iterable<Entity>,
  count: number,
): Entity[] {
  return nearestOf(frame.world, entities, frame.origin, count);
}

/** Somewhere to fly to: a diamond with its range, or an arrow if it is out of view. */
export function markGoal(frame: HudFrame, position: ReadonlyVec3, ink: Ink): void {
  const spot = frame.camera.project(position);
  const at = spot.isOnScreen ? spot : drawArrowTo(frame, spot, ink);
  const range = formatDistance(rangeTo(frame, position));
  const size = frame.pen.measure(range);
  const box = { x: at.x - size.width / 2, y: at.y + 12, ...size };
  // Goals that stand close together, as the turrets of a far ship do, would hide it and each other.
  const isCrowded = frame.captions.some((other) => overlaps(box, other));

  if (spot.isOnScreen) frame.pen.icon(DIAMOND, at, isCrowded ? { ...ink, scale: 0.45 } : ink);
  if (isCrowded) return;
  frame.captions.push(frame.pen.text(range, { x: at.x, y: box.y }, { ...ink, align: 0.5 }));
}

/** Draws an arrow that shows which way to turn to a point off the screen, and gives its place. */
export function drawArrowTo(
  { pen, layout }: HudFrame,
  spot: Point,
  ink: Ink & { scale?: number },
): Point {
  const { center } = layout;
  const [right, down] = [spot.x - center.x, spot.y - center.y];
  const share = ARROW_RING / Math.hypot(right / center.x, down / center.y);
  const at = { x: center.x + right * share, y: center.y + down * share };
  pen.icon(ARROW, at, { ...ink, angle: Math.atan2(down, right) });
  return at;
}

/** Half the side, in pixels, of the brackets that fit a body `depth` metres ahead. */
export function bracketSizeOf({ world, camera }: HudFrame, body: Entity, depth: number): number {
  const halfSize = radiusOf(world, body) * camera.pixelsPerMetre(depth);
  return clamp(halfSize, BRACKET_HALF_SIZE.min, BRACKET_HALF_SIZE.max);
}

/** Draws the four corners of a square round a point of the screen. */
export function drawBrackets(
  { pen }: HudFrame,
  center: Point,
  halfSize: number,
  ink: Ink & { scale?: number },
): void {
  [
    [-1, -1],
    [1, -1],
    [1, 1],
    [-1, 1],
  ].forEach(([right, down], quarter) => {
    const at = { x: center.x + right * halfSize, y: center.y + down * halfSize };
    pen.icon(CORNER, at, { ...ink, angle: (quarter * Math.PI) / 2 });
  });
}
