/** Distances from a shape to a point or to another shape. */
import type { Entity } from '../../ecs';
import { createPose, untransformPoint, type ReadonlyPose } from '../../math/pose';
import { clamp } from '../../math/scalar';
import { readVec3, UP, vec3, ZERO, type ReadonlyVec3 } from '../../math/vector';
import type { Shape, Triangles } from '../../shapes/shape';
import type { Bodies } from '../bodies';
import { convexOf, ConvexShape, PosedShape, Proximity } from './convex';
import { measureApart, measureConvex, RelativeShape, supportAgainst } from './gjk';
import { bvhOf, Side } from './triangles';

/** Of two shapes, the one of lower rank is measured from, in its own axes. */
const RANKS = { plane: 0, triangles: 1, box: 2, hull: 2, capsule: 2, sphere: 3 };

const relative = new RelativeShape();

const side = new Side();

/** The point of one shape that is nearest to another, with the normal from the one to the other. */
export class Gap extends Proximity {
  /** Set beforehand. A wider gap may be given as less than it is, but not as less than this. */
  limit = Infinity;
}

/** True if a gap is measured in the first shape's axes, whichever way round the two are given. */
export function isMeasuredFrom(one: PosedShape, other: PosedShape): boolean {
  const order = RANKS[one.shape.kind] - RANKS[other.shape.kind];
  return order < 0 || (order === 0 && one.size > other.size);
}

/** Of two triangle meshes, the smaller counts as its hull. */
export function measureGap(out: Gap, a: PosedShape, b: PosedShape): Proximity {
  if (isMeasuredFrom(b, a)) return measureGap(out, b, a).reverse();

  relative.place(a, b);
  relative.limit = out.limit / a.scale;

  const { shape } = a;
  if (shape.kind === 'triangles') measureMesh(out, shape, relative);
  else if (shape.kind === 'hull' || (shape.kind !== 'plane' && b.shape.kind !== 'sphere')) {
    measureConvex(out, a.convex, relative);
  } else {
    measureLocalPoint(out, shape, supportAgainst(relative, UP, 1));
    out.distance -= b.convex.radius * relative.scale;
  }
  return out.moveTo(a);
}

/** Sets `out` for each of a mesh's triangles that is within its limit of a shape, and visits it. */
export function visitTriangles(
  out: Gap,
  mesh: PosedShape,
  other: PosedShape,
  visit: (triangle: ConvexShape) => void,
): void {
  if (mesh.shape.kind !== 'triangles') return;
  relative.place(mesh, other);
  const limit = (relative.limit = out.limit / mesh.scale);
  const bvh = bvhOf(mesh.shape);
  const { items, length } = bvh.findAlong(relative.position, ZERO, limit + other.size / mesh.scale);
  side.set(relative, ZERO);
  for (let index = 0; index < length; index++) {
    const triangle = bvh.triangleAt(items[index]);
    if (side.keepsOff(triangle, limit)) continue;
    measureConvex(out, triangle, relative);
    side.set(relative, out.normal);
    if (out.distance >= limit) continue;
    out.moveTo(mesh);
    visit(triangle);
  }
}

const local = vec3.create();
const inner = vec3.create();
const corners = [vec3.create(), vec3.create(), vec3.create()];

const dot = new RelativeShape();
dot.convex = new ConvexShape(new Float64Array(3));
dot.scale = 1;

/** A shape that is only a point. Good until the next call. */
export function pointShapeAt(point: ReadonlyVec3, limit = Infinity): RelativeShape {
  vec3.copy(dot.position, point);
  dot.limit = limit;
  return dot;
}

/** The point of a shape that is nearest to a given point. */
export function measurePoint(
  out: Proximity,
  posed: PosedShape,
  point: ReadonlyVec3,
  limit = Infinity,
): Proximity {
  vec3.scale(local, untransformPoint(local, point, posed), 1 / posed.scale);
  return measureLocalPoint(out, posed.shape, local, limit / posed.scale).moveTo(posed);
}

/** In the shape's own axes, at scale 1. */
export function measureLocalPoint(
  out: Proximity,
  shape: Shape,
  point: ReadonlyVec3,
  limit = Infinity,
): Proximity {
  switch (shape.kind) {
    case 'sphere':
      out.aim(ZERO, point).distance -= shape.radius;
      break;
    case 'capsule':
      vec3.set(inner, 0, clamp(point[1], -shape.halfHeight, shape.halfHeight), 0);
      out.aim(inner, point).distance -= shape.radius;
      break;
    case 'box':
      measureBox(out, shape.halfSize, point);
      break;
    case 'plane':
      out.distance = point[1];
      vec3.copy(out.normal, UP);
      break;
    case 'hull':
      if (!measureApart(out, convexOf(shape), pointShapeAt(point, limit)))
        measureFaces(out, shape, point);
      break;
    case 'triangles':
      return measureMesh(out, shape, pointShapeAt(point, limit));
  }
  vec3.scaleAndAdd(out.point, point, out.normal, -out.distance);
  return out;
}

function measureBox(out: Proximity, halfSize: ReadonlyVec3, point: ReadonlyVec3): void {
  let outermost = 0;
  for (let axis = 0; axis < 3; axis++) {
    inner[axis] = clamp(point[axis], -halfSize[axis], halfSize[axis]);
    const beyond = Math.abs(point[axis]) - halfSize[axis];
    if (beyond > Math.abs(point[outermost]) - halfSize[outermost]) outermost = axis;
  }
  if (out.aim(inner, point).distance > 0) return;

  out.distance = Math.abs(point[outermost]) - halfSize[outermost];
  vec3.zero(out.normal)[outermost] = point[outermost] < 0 ? -1 : 1;
}

/** For a point inside a hull: the face that it is least deep under. */
function measureFaces(out: Proximity, hull: Triangles, point: ReadonlyVec3): void {
  const { positions, indices } = hull;
  const [a, b, c] = corners;
  out.distance = -Infinity;
  for (let first = 0; first < indices.length; first += 3) {
    corners.forEach((corner, index) => readVec3(corner, positions, indices[first + index]));
    vec3.cross(inner, vec3.subtract(b, b, a), vec3.subtract(c, c, a));
    const height = vec3.dot(vec3.subtract(a, point, a), inner) / vec3.length(inner);
    if (!(height > out.distance)) continue;
    out.distance = height;
    vec3.normalize(out.normal, inner);
  }
}

const AT_ORIGIN = createPose();
const bodyPose = createPose();
const bodyShape = new PosedShape();
const nearest = new Proximity();

/**
 * The distance from a point to one shape of a body that has this pose and scale. It is below 0
 * inside, where it is the depth under the nearest face. A triangle mesh has no inside.
 */
export function distanceToShape(
  point: ReadonlyVec3,
  shape: Shape,
  pose: ReadonlyPose = AT_ORIGIN,
  scale = 1,
): number {
  return measurePoint(nearest, bodyShape.place(shape, pose, scale), point).distance;
}

/** Over all its shapes. A distance beyond `limit` may be understated, though not below it. */
export function measureBody(
  out: Proximity,
  bodies: Bodies,
  body: Entity,
  point: ReadonlyVec3,
  limit = Infinity,
): Proximity {
  out.distance = Infinity;
  bodies.readPose(bodyPose, body);
  for (const shape of bodies.modelOf(body).shapes) {
    bodyShape.place(shape, bodyPose, bodies.motion.scale[body]);
    measurePoint(nearest, bodyShape, point, limit);
    if (nearest.distance < out.distance) out.copy(nearest);
  }
  return out;
}

/** The nearest of this many vertices bounds the look-up when nothing else does. */
const SAMPLES = 64;

const vertex = vec3.create();
const candidate = new Proximity();

/** In the mesh's axes. With nothing within the other's limit, gives the limit and no normal. */
function measureMesh(out: Proximity, mesh: Shape & Triangles, other: RelativeShape): Proximity {
  const { position, limit } = other;
  const size = other.convex.size * other.scale;
  const bvh = bvhOf(mesh);
  const range = Math.min(limit, sampledDistance(mesh, position) + size);
  const { items, length } = bvh.findAlong(position, ZERO, (range + size) * (1 + 1e-9));

  out.distance = limit;
  vec3.copy(out.point, position);
  side.set(other, vec3.zero(out.normal));
  for (let index = 0; index < length; index++) {
    if (bvh.leastDistance(items[index], position) - size >= out.distance) continue;
    other.limit = Math.max(out.distance, 0);
    const triangle = bvh.triangleAt(items[index]);
    if (side.keepsOff(triangle, other.limit)) continue;
    measureConvex(candidate, triangle, other);
    side.set(other, candidate.normal);
    if (size === 0 && candidate.distance <= 0) standOn(candidate, triangle, position);
    if (candidate.distance < out.distance) out.copy(candidate);
  }
  return out;
}

/** A point that lies in a triangle has no depth, and no direction to it but the triangle's normal. */
function standOn(out: Proximity, { points }: ConvexShape, point: ReadonlyVec3): void {
  const [a, b, c] = corners.map((corner, index) => readVec3(corner, points, index));
  vec3.normalize(out.normal, vec3.cross(inner, vec3.subtract(b, b, a), vec3.subtract(c, c, a)));
  vec3.copy(out.point, point);
  out.distance = 0;
}

function sampledDistance({ positions, indices }: Triangles, point: ReadonlyVec3): number {
  let least = Infinity;
  for (let index = 0; index < indices.length; index += Math.ceil(indices.length / SAMPLES)) {
    least = Math.min(least, vec3.distance(readVec3(vertex, positions, indices[index]), point));
  }
  return least;
}
