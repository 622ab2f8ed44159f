/** The mass of each kind of shape at a density of 1, so that `mass` is the volume. */
import { principalAxes } from '../../math/principal-axes';
import { mat3, NO_ROTATION, readVec3, vec3, ZERO } from '../../math/vector';
import type { ReadonlyVec3 } from '../../math/vector';
import { addPointInertia } from './mass';
import type { Lump } from './mass';
import type { Shape, Triangles } from './shape';

/** In the shape's own axes. Triangle meshes and planes have no volume to weigh. */
export function lumpOf(shape: Shape): Lump | undefined {
  switch (shape.kind) {
    case 'sphere':
      return capsuleLump(shape.radius, 0);
    case 'capsule':
      return capsuleLump(shape.radius, shape.halfHeight);
    case 'box':
      return boxLump(shape.halfSize);
    case 'hull':
      return hullLump(shape);
    default:
      return undefined;
  }
}

function centeredLump(mass: number, unitInertia: ReadonlyVec3): Lump {
  return { mass, unitInertia, centerOfMass: ZERO, inertiaAxes: NO_ROTATION };
}

function boxLump([x, y, z]: ReadonlyVec3): Lump {
  const moments = [(y * y + z * z) / 3, (x * x + z * z) / 3, (x * x + y * y) / 3];
  return centeredLump(8 * x * y * z, moments);
}

/** A cylinder of half-height h between two half balls of radius r. */
function capsuleLump(r: number, h: number): Lump {
  const ballVolume = (4 / 3) * Math.PI * r * r * r;
  const volume = ballVolume + 2 * Math.PI * r * r * h;
  const ball = ballVolume / volume;
  const cylinder = 1 - ball;

  const along = ball * (0.4 * r * r) + (cylinder * r * r) / 2;
  const across =
    ball * (0.4 * r * r + h * h + 0.75 * h * r) + cylinder * ((r * r) / 4 + (h * h) / 3);
  return centeredLump(volume, [across, along, across]);
}

/** Sums the tetrahedra between one vertex and every triangle. */
function hullLump({ positions, indices }: Triangles): Lump {
  const apex = readVec3(vec3.create(), positions, indices[0]);
  const tensor = mat3.set(mat3.create(), 0, 0, 0, 0, 0, 0, 0, 0, 0);
  const center = vec3.create();
  let mass = 0;

  for (let first = 0; first < indices.length; first += 3) {
    const [a, b, c] = [0, 1, 2].map((corner) => {
      const vertex = readVec3(vec3.create(), positions, indices[first + corner]);
      return vec3.subtract(vertex, vertex, apex);
    });
    const volume = vec3.dot(a, vec3.cross(vec3.create(), b, c)) / 6;
    const sum = vec3.add(vec3.create(), vec3.add(vec3.create(), a, b), c);
    // A tetrahedron's second moments are those of a twentieth of it at each corner and at their sum.
    for (const point of [a, b, c, sum]) addPointInertia(tensor, point, volume / 20);
    vec3.scaleAndAdd(center, center, sum, volume / 4);
    mass += volume;
  }

  vec3.scale(center, center, 1 / mass);
  addPointInertia(tensor, center, -mass);
  const { values, axes } = principalAxes(mat3.multiplyScalar(tensor, tensor, 1 / mass));
  const centerOfMass = vec3.add(center, center, apex);
  return { mass, centerOfMass, unitInertia: values, inertiaAxes: axes };
}
