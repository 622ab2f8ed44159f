import { readVec3, vec3 } from '../../../math/vector';
import type { ReadonlyVec3 } from '../../../math/vector';
import type { Mesh } from '../../../meshes/mesh';

/** The ends of a mesh, where a designer would put its thrusters. */
export interface Extremities {
  nose: ReadonlyVec3;
  tail: ReadonlyVec3;
  left: ReadonlyVec3;
  right: ReadonlyVec3;
}

/** Vertices within this share of the mesh's extent from an end count as being at it. */
const END_SHARE = 0.01;

export function extremitiesOf(mesh: Mesh): Extremities {
  const points = mesh.parts.flatMap(({ geometry: { positions } }) =>
    Array.from({ length: positions.length / 3 }, (_, row) =>
      readVec3(vec3.create(), positions, row),
    ),
  );
  const [tail, nose] = endsAlong(0, points);
  const [left, right] = endsAlong(2, points);
  return { nose, tail, left, right };
}

function endsAlong(axis: number, points: readonly vec3[]): vec3[] {
  const sorted = points.toSorted((a, b) => a[axis] - b[axis]);
  const limits = [sorted[0][axis], sorted.at(-1)![axis]];
  const tolerance = END_SHARE * (limits[1] - limits[0]);
  return limits.map((limit) =>
    middleOf(points.filter((point) => Math.abs(point[axis] - limit) <= tolerance)),
  );
}

function middleOf(points: readonly vec3[]): vec3 {
  const sum = points.reduce((total, point) => vec3.add(total, total, point), vec3.create());
  return vec3.scale(sum, sum, 1 / points.length);
}
