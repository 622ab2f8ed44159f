import { readVec3, vec3 } from '../../../math/vector';
import type { ReadonlyVec3 } from '../../../math/vector';
import { boundsOf, wholeGeometry } from '../../../meshes/geometry';
import type { Mesh } from '../../../meshes/mesh';

/** The ends of a mesh, where a designer would put its thrusters. */
export interface Extremities {
  nose: ReadonlyVec3;
  tail: ReadonlyVec3;
  left: ReadonlyVec3;
  right: ReadonlyVec3;
}

/** Vertices beyond this share of the way from the middle to an end count as being at it. */
const END_SHARE = 0.98;

export function extremitiesOf(mesh: Mesh): Extremities {
  const { positions } = wholeGeometry(mesh);
  const { center, halfSize } = boundsOf(positions);

  /** The middle of the vertices that reach furthest one way along an axis. */
  function endAlong(axis: number, sign: number): vec3 {
    const [sum, point] = [vec3.create(), vec3.create()];
    let count = 0;
    for (let vertex = 0; vertex < positions.length / 3; vertex++) {
      readVec3(point, positions, vertex);
      if (sign * (point[axis] - center[axis]) < END_SHARE * halfSize[axis]) continue;
      vec3.add(sum, sum, point);
      count++;
    }
    return vec3.scale(sum, sum, 1 / count);
  }

  return {
    nose: endAlong(0, 1),
    tail: endAlong(0, -1),
    left: endAlong(2, -1),
    right: endAlong(2, 1),
  };
}
