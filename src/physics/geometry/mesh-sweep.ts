/**
 * How long a fast convex shape is sure to stay clear of a triangle mesh. The gap alone says little,
 * as a mesh is not convex: by that, a body that skims one would have to advance a gap at a time.
 */
import { unrotate } from '../../math/rotation';
import { vec3, ZERO } from '../../math/vector';
import { Proximity, type ConvexShape, type PosedShape } from './convex';
import { measureApart, RelativeShape } from './gjk';
import { bvhOf, Side } from './triangles';

/** A shape's motion over a span of time, as a mesh that stands still would see it. */
export class Sweep {
  readonly travel = vec3.create();
  /** The furthest that its surface can stray from that straight path by the end. */
  wander = NaN;
  /** Within this gap it is not clear. */
  margin = NaN;
}

/** A shape that only grazes a triangle may need more, and then gets a share that is too small. */
const MAX_STEPS = 16;

/** These are in the mesh's own axes, at scale 1. */
const local = new Sweep();
const moving = new RelativeShape();
const start = vec3.create();
const gap = new Proximity();
const side = new Side();

/** The share of the sweep, up to 1, for which the shape cannot come within the margin. */
export function clearShare(mesh: PosedShape, other: PosedShape, sweep: Sweep): number {
  if (mesh.shape.kind !== 'triangles') return 0;
  const { scale } = mesh;
  vec3.scale(local.travel, unrotate(local.travel, sweep.travel, mesh.rotation), 1 / scale);
  local.wander = sweep.wander / scale;
  local.margin = sweep.margin / scale;
  moving.place(mesh, other);
  moving.limit = Infinity;
  vec3.copy(start, moving.position);

  const reach = local.wander + local.margin;
  const bvh = bvhOf(mesh.shape);
  const { items, length } = bvh.findAlong(start, local.travel, other.size / scale + reach);
  side.set(moving, ZERO);
  let share = 1;
  for (let index = 0; index < length && share > 0; index++) {
    const triangle = bvh.triangleAt(items[index]);
    if (side.keepsOff(triangle, reach)) continue;
    share = advanceOn(triangle, share);

    // The plane along the path that keeps this triangle off is likely to keep off the next ones.
    const { normal } = gap;
    const along = vec3.dot(normal, local.travel) / vec3.squaredLength(local.travel);
    vec3.normalize(normal, vec3.scaleAndAdd(normal, normal, local.travel, -along));
    vec3.copy(moving.position, start);
    side.set(moving, normal);
    side.allow(local.travel);
  }
  return share;
}

/** Conservative advancement on one triangle, which is convex. Gives `limit` at most. */
function advanceOn(triangle: ConvexShape, limit: number): number {
  const { travel, wander, margin } = local;
  let share = 0;
  for (let step = 0; step < MAX_STEPS; step++) {
    vec3.scaleAndAdd(moving.position, start, travel, share);
    if (!measureApart(gap, triangle, moving)) break;

    const room = gap.distance - wander * share - margin;
    const closing = wander - vec3.dot(travel, gap.normal);
    if (room > Math.max(closing, 0) * (limit - share)) return limit;
    if (room <= margin) break;
    share += (room - margin / 2) / closing;
  }
  return share;
}
