import { untransformPoint } from '../../math/pose';
import { atan2 } from '../../math/scalar';
import { readVec3, vec3 } from '../../math/vector';
import type { ReadonlyVec3 } from '../../math/vector';
import type { Shape, Triangles } from '../../shapes/shape';

const [a, b, c, normal] = [vec3.create(), vec3.create(), vec3.create(), vec3.create()];

/** True if the shape is a triangle mesh that closes round a point in the body's axes. */
export function isShellRound(bodyPoint: ReadonlyVec3, shape: Shape): boolean {
  if (shape.kind !== 'triangles') return false;
  // A closed surface fills 4π of the view from inside and 0 from outside; an endless floor, 2π.
  const point = untransformPoint(vec3.create(), bodyPoint, shape);
  return Math.abs(solidAngle(point, shape)) > 3 * Math.PI;
}

/** Signed by which side of each triangle faces the point (Van Oosterom and Strackee's formula). */
function solidAngle(point: ReadonlyVec3, { positions, indices }: Triangles): number {
  const readDirection = (out: vec3, corner: number): vec3 =>
    vec3.normalize(out, vec3.subtract(out, readVec3(out, positions, indices[corner]), point));

  let sum = 0;
  for (let first = 0; first < indices.length; first += 3) {
    readDirection(a, first);
    readDirection(b, first + 1);
    readDirection(c, first + 2);
    const volume = vec3.dot(a, vec3.cross(normal, b, c));
    sum += 2 * atan2(volume, 1 + vec3.dot(a, b) + vec3.dot(b, c) + vec3.dot(c, a));
  }
  return sum;
}
