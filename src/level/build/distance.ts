import { untransformPoint } from '../../math/pose';
import { clamp } from '../../math/scalar';
import { readVec3, vec3 } from '../../math/vector';
import type { ReadonlyVec3 } from '../../math/vector';
import type { Shape, Triangles } from '../../shapes/shape';

const corners = [vec3.create(), vec3.create(), vec3.create()];
const [normal, edge, offset, outward] = [
  vec3.create(),
  vec3.create(),
  vec3.create(),
  vec3.create(),
];

/** From a point in the body's axes; negative inside. A triangle mesh is a shell with no inside. */
export function distanceToShape(bodyPoint: ReadonlyVec3, shape: Shape): number {
  const point = untransformPoint(vec3.create(), bodyPoint, shape);
  switch (shape.kind) {
    case 'plane':
      return point[1];
    case 'sphere':
      return vec3.length(point) - shape.radius;
    case 'capsule':
      point[1] -= clamp(point[1], -shape.halfHeight, shape.halfHeight);
      return vec3.length(point) - shape.radius;
    case 'box': {
      const beyond = Array.from(point, (part, axis) => Math.abs(part) - shape.halfSize[axis]);
      const furthest = Math.max(...beyond);
      return furthest < 0 ? furthest : vec3.length(beyond.map((part) => Math.max(part, 0)));
    }
    case 'hull':
    case 'triangles':
      return distanceToTriangles(point, shape, shape.kind === 'hull');
  }
}

function distanceToTriangles(point: ReadonlyVec3, triangles: Triangles, isConvex: boolean): number {
  const { positions, indices } = triangles;
  let nearest = Infinity;
  let isInside = isConvex;
  for (let first = 0; first < indices.length; first += 3) {
    for (let i = 0; i < 3; i++) readVec3(corners[i], positions, indices[first + i]);
    const [a, b, c] = corners;
    vec3.cross(normal, vec3.subtract(edge, b, a), vec3.subtract(offset, c, a));
    if (vec3.squaredLength(normal) === 0) continue;

    const height = vec3.dot(vec3.normalize(normal, normal), vec3.subtract(offset, point, a));
    if (height > 0) isInside = false;
    if (Math.abs(height) >= nearest) continue;
    nearest = Math.min(nearest, distancePastEdges(point) ?? Math.abs(height));
  }
  return isInside ? -nearest : nearest;
}

/** To the triangle in `corners`; `undefined` if the point is straight over its face. */
function distancePastEdges(point: ReadonlyVec3): number | undefined {
  let nearest: number | undefined;
  for (let i = 0; i < 3; i++) {
    vec3.subtract(edge, corners[(i + 1) % 3], corners[i]);
    vec3.subtract(offset, point, corners[i]);
    if (vec3.dot(offset, vec3.cross(outward, edge, normal)) <= 0) continue;

    const along = clamp(vec3.dot(offset, edge) / vec3.squaredLength(edge), 0, 1);
    const distance = vec3.length(vec3.scaleAndAdd(offset, offset, edge, -along));
    nearest = Math.min(nearest ?? Infinity, distance);
  }
  return nearest;
}
