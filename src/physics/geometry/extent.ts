/** How far a solid reaches, in all directions or in one. */
import type { Shape } from '../../components/shapes/shape';
import { reachFrom } from '../../components/shapes/shape-size';
import { transformPoint } from '../../math/pose';
import { unrotate } from '../../math/rotation';
import { readVec3, vec3 } from '../../math/vector';
import type { ReadonlyVec3 } from '../../math/vector';
import type { Solid } from './solid';

const extents = new WeakMap<Shape, number>();
const local = vec3.create();

/** The radius of a shape about its own origin, at scale 1. */
export function extentOf(shape: Shape): number {
  if (!extents.has(shape)) extents.set(shape, reachFrom(shape.position, shape));
  return extents.get(shape)!;
}

/** The point of a solid, other than a plane, that lies furthest in a unit direction. */
export function furthestPoint(out: vec3, solid: Solid, direction: ReadonlyVec3): vec3 {
  const { shape } = solid;
  unrotate(local, direction, solid.rotation);
  if (shape.kind === 'sphere' || shape.kind === 'capsule') {
    vec3.scale(out, local, shape.radius);
    if (shape.kind === 'capsule') out[1] += Math.sign(local[1]) * shape.halfHeight;
  } else if (shape.kind === 'box') {
    for (let axis = 0; axis < 3; axis++) out[axis] = Math.sign(local[axis]) * shape.halfSize[axis];
  } else if (shape.kind !== 'plane') {
    readVec3(out, shape.positions, furthestVertex(shape.positions, local));
  }
  return transformPoint(out, vec3.scale(out, out, solid.scale), solid);
}

function furthestVertex(positions: Float32Array, direction: ReadonlyVec3): number {
  let furthest = 0;
  let most = -Infinity;
  for (let i = 0; i < positions.length; i += 3) {
    const along =
      positions[i] * direction[0] +
      positions[i + 1] * direction[1] +
      positions[i + 2] * direction[2];
    if (along <= most) continue;
    most = along;
    furthest = i;
  }
  return furthest / 3;
}
