/** Moving a ball in a straight line until it meets a shape. */
import type { Entity } from '../../ecs';
import { createPose, untransformPoint } from '../../math/pose';
import { unrotate } from '../../math/rotation';
import { vec3, type ReadonlyVec3 } from '../../math/vector';
import type { Shape, Triangles } from '../../shapes/shape';
import type { Bodies } from '../bodies';
import { PosedShape, Proximity } from './convex';
import { measureLocalPoint, pointShapeAt } from './distance';
import { measureApart } from './gjk';
import { bvhOf } from './triangles';

export interface Cast {
  from: ReadonlyVec3;
  travel: ReadonlyVec3;
  /** 0 for a ray. */
  radius: number;
}

/** A cast that only grazes halves its distance in each step, so this many reach the last bit. */
const MAX_STEPS = 64;
/** The gap that counts as a touch, as a share of the distance that the cast starts at. */
const ARRIVED = 1e-13;

/** The cast in the shape's own axes, at scale 1. */
const local = { from: vec3.create(), travel: vec3.create(), radius: NaN };
const center = vec3.create();
const candidate = new Proximity();
const bodyPose = createPose();
const bodyShape = new PosedShape();
const touch = new Proximity();

/** The share of its travel after which the ball touches, or Infinity. Sets `out` if it does. */
export function castAtBody(out: Proximity, bodies: Bodies, body: Entity, cast: Cast): number {
  let first = Infinity;
  bodies.readPose(bodyPose, body);
  for (const shape of bodies.modelOf(body).shapes) {
    bodyShape.place(shape, bodyPose, bodies.motion.scale[body]);
    const share = castAtShape(touch, bodyShape, cast);
    if (share >= first) continue;
    first = share;
    out.copy(touch);
  }
  return first;
}

export function castAtShape(
  out: Proximity,
  posed: PosedShape,
  { from, travel, radius }: Cast,
): number {
  const { shape, scale, rotation } = posed;
  vec3.scale(local.from, untransformPoint(local.from, from, posed), 1 / scale);
  vec3.scale(local.travel, unrotate(local.travel, travel, rotation), 1 / scale);
  local.radius = radius / scale;

  const share =
    shape.kind === 'triangles'
      ? castAtMesh(out, shape)
      : closeIn(1, (point) => measureLocalPoint(out, shape, point));
  out.moveTo(posed);
  return share;
}

/** Newton's method. The distance to a convex shape is a convex function, so it never overshoots. */
function closeIn(limit: number, measure: (point: ReadonlyVec3) => Proximity): number {
  const { from, travel, radius } = local;
  const arrived = ARRIVED * vec3.length(from);
  let share = 0;
  for (let step = 0; step < MAX_STEPS; step++) {
    const { distance, normal } = measure(vec3.scaleAndAdd(center, from, travel, share));
    if (distance - radius <= arrived) break;

    const closing = -vec3.dot(travel, normal);
    share += (distance - radius) / closing;
    if (!(closing > 0 && share <= limit)) return Infinity;
  }
  return share;
}

function castAtMesh(out: Proximity, mesh: Shape & Triangles): number {
  const bvh = bvhOf(mesh);
  const { items, length } = bvh.findAlong(local.from, local.travel, local.radius);
  let first = Infinity;
  for (let index = 0; index < length; index++) {
    const triangle = bvh.triangleAt(items[index]);
    vec3.normalize(candidate.normal, vec3.negate(candidate.normal, local.travel));
    const share = closeIn(Math.min(first, 1), (point) => {
      // On the triangle itself there is no direction to it, so the last one is kept.
      if (measureApart(candidate, triangle, pointShapeAt(point))) return candidate;
      candidate.distance = 0;
      vec3.copy(candidate.point, point);
      return candidate;
    });
    if (share >= first) continue;
    first = share;
    out.copy(candidate);
  }
  return first;
}
