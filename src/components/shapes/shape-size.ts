/** How far a shape reaches, and how thin it is. */
import { untransformPoint } from '../../math/pose';
import { readVec3, vec3 } from '../../math/vector';
import type { ReadonlyVec3 } from '../../math/vector';
import { lumpOf } from './shape-mass';
import type { Shape } from './shape';

/** The distance from a point, in the body's axes, to the furthest part of the shape. */
export function reachFrom(point: ReadonlyVec3, shape: Shape): number {
  const local = untransformPoint(vec3.create(), point, shape);
  const [x, y, z] = Array.from(local, Math.abs);
  switch (shape.kind) {
    case 'sphere':
      return vec3.distance(point, shape.position) + shape.radius;
    case 'capsule':
      return vec3.length([x, y + shape.halfHeight, z]) + shape.radius;
    case 'box':
      return vec3.length(vec3.add(local, [x, y, z], shape.halfSize));
    case 'plane':
      return Infinity;
    default:
      return furthestVertex(local, shape.positions);
  }
}

/** About half of the shape's least width: how deep something may sink in and still be pushed back. */
export function thicknessOf(shape: Shape): number {
  switch (shape.kind) {
    case 'sphere':
    case 'capsule':
      return shape.radius;
    case 'box':
      return Math.min(...shape.halfSize);
    case 'hull': {
      // That of the box with the same inertia.
      const [least, middle, most] = [...lumpOf(shape)!.unitInertia].sort((a, b) => a - b);
      return Math.sqrt(Math.max(0, 1.5 * (least + middle - most)));
    }
    case 'triangles':
      return 0;
    case 'plane':
      return Infinity;
  }
}

function furthestVertex(point: ReadonlyVec3, positions: Float32Array): number {
  const vertex = vec3.create();
  let furthest = 0;
  for (let index = 0; index < positions.length / 3; index++) {
    furthest = Math.max(furthest, vec3.distance(point, readVec3(vertex, positions, index)));
  }
  return furthest;
}
