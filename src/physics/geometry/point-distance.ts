/** The point of a solid that is nearest to a given point. */
import { untransformPoint } from '../../math/pose';
import { clamp } from '../../math/scalar';
import { readVec3, UP, vec3, ZERO } from '../../math/vector';
import type { ReadonlyVec3 } from '../../math/vector';
import type { Shape, Triangles } from '../../shapes/shape';
import { measureApart, Visitor } from './convex-distance';
import { Core, coreOf } from './core';
import { measureMesh } from './mesh-distance';
import type { Proximity, Solid } from './solid';

const local = vec3.create();
const inner = vec3.create();
const corners = [vec3.create(), vec3.create(), vec3.create()];

const dot = new Visitor();
dot.core = new Core(new Float64Array(3));
dot.scale = 1;

/** A visitor that is only a point. Good until the next call. */
export function visitorAt(point: ReadonlyVec3, limit = Infinity): Visitor {
  vec3.copy(dot.position, point);
  dot.limit = limit;
  return dot;
}

export function measurePoint(
  out: Proximity,
  solid: Solid,
  point: ReadonlyVec3,
  limit = Infinity,
): Proximity {
  vec3.scale(local, untransformPoint(local, point, solid), 1 / solid.scale);
  return measureLocalPoint(out, solid.shape, local, limit / solid.scale).moveTo(solid);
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
      if (!measureApart(out, coreOf(shape), visitorAt(point, limit)))
        measureFaces(out, shape, point);
      break;
    case 'triangles':
      return measureMesh(out, shape, visitorAt(point, limit));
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
function measureFaces(
  out: Proximity,
  { positions, indices }: Triangles,
  point: ReadonlyVec3,
): void {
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
