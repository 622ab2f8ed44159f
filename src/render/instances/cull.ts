import { LEAST_POINT_PIXELS, MOST_POINT_PIXELS } from './detail-levels';
import { COLOR, LOOK, TINT } from './looks';
import type { Looks } from './looks';
import type { Rows } from './rows';
import { SLACK_METRES } from './vantage';
import type { Vantage } from './vantage';

/** `a_Place` is the offset from the vantage, then the radius. `a_Packed` is the colour and the tint. */
export const POINT_ROW = { a_Place: 4, a_Packed: 2 };
export const SEEN_ROW = { offset: 3, pixels: 1, entity: 1, hasMoved: 1 };
/** Where things stand in that row. `pixels` is the most that the entity's radius can span. */
export const SEEN = { pixels: 3, entity: 4, hasMoved: 5 } as const;

/**
 * Finds the entities in view. Nearly all of those in a large level are moving points, which go
 * straight to their rows. The rest are listed in `seen`. With no calls in it, V8 compiles this well.
 */
export function cull(
  entities: Uint32Array,
  { rows: looks, poses }: Looks,
  vantage: Vantage,
  blend: number,
  out: { points: Rows; seen: Rows },
): void {
  const { position, previousPosition: previous } = poses;
  const originX = vantage.position[0];
  const originY = vantage.position[1];
  const originZ = vantage.position[2];
  const forwardX = vantage.forward[0];
  const forwardY = vantage.forward[1];
  const forwardZ = vantage.forward[2];
  const acrossX = vantage.across.axis[0];
  const acrossY = vantage.across.axis[1];
  const acrossZ = vantage.across.axis[2];
  const upX = vantage.up.axis[0];
  const upY = vantage.up.axis[1];
  const upZ = vantage.up.axis[2];
  const acrossSlope = vantage.across.slope;
  const upSlope = vantage.up.slope;
  const pixelAngle = vantage.viewpoint.pixelAngle;
  const { length } = entities;
  const points = out.points.reserve(length);
  const seen = out.seen.reserve(length);
  const pointStride = out.points.stride;
  const seenStride = out.seen.stride;
  let pointsEnd = pointStride * out.points.count;
  let seenEnd = seenStride * out.seen.count;

  for (let index = 0; index < length; index++) {
    const entity = entities[index] | 0;
    const radius = looks[LOOK * entity];

    // The origin comes off in 64 bits, so the 32 of a row are spent on what is near.
    const at = 3 * entity;
    const fromX = previous[at];
    const fromY = previous[at + 1];
    const fromZ = previous[at + 2];
    const stepX = position[at] - fromX;
    const stepY = position[at + 1] - fromY;
    const stepZ = position[at + 2] - fromZ;
    const x = fromX - originX + stepX * blend;
    const y = fromY - originY + stepY * blend;
    const z = fromZ - originZ + stepZ * blend;

    const ahead = x * forwardX + y * forwardY + z * forwardZ;
    const reach = radius + SLACK_METRES;
    if (Math.abs(x * acrossX + y * acrossY + z * acrossZ) - ahead * acrossSlope > reach) continue;
    if (Math.abs(x * upX + y * upY + z * upZ) - ahead * upSlope > reach) continue;

    // The least width, in metres, that a pixel can have there.
    const pixel = ahead > reach ? (ahead - SLACK_METRES) * pixelAngle : 0;
    if (!(radius > LEAST_POINT_PIXELS * pixel)) continue;

    const hasMoved = stepX !== 0 || stepY !== 0 || stepZ !== 0;
    if (hasMoved && radius < MOST_POINT_PIXELS * pixel) {
      points[pointsEnd] = x;
      points[pointsEnd + 1] = y;
      points[pointsEnd + 2] = z;
      points[pointsEnd + 3] = radius;
      points[pointsEnd + 4] = looks[LOOK * entity + COLOR];
      points[pointsEnd + 5] = looks[LOOK * entity + TINT];
      pointsEnd += pointStride;
    } else {
      seen[seenEnd] = x;
      seen[seenEnd + 1] = y;
      seen[seenEnd + 2] = z;
      seen[seenEnd + SEEN.pixels] = radius / pixel;
      seen[seenEnd + SEEN.entity] = entity;
      seen[seenEnd + SEEN.hasMoved] = hasMoved ? 1 : 0;
      seenEnd += seenStride;
    }
  }
  out.points.count = pointsEnd / pointStride;
  out.seen.count = seenEnd / seenStride;
}
