/** What a body with no mesh is drawn as. */
import { poseToMatrix } from '../../math/pose';
import { mat4, vec3 } from '../../math/vector';
import { mergeGeometries, transformGeometry, withFlatNormals } from '../../meshes/geometry';
import { PLAIN_SURFACE } from '../../meshes/mesh';
import type { Geometry, Mesh, Surface } from '../../meshes/mesh';
import * as primitives from '../../meshes/primitives';
import type { Shape } from '../../shapes/shape';
import { lazyMesh } from './lazy-mesh';
import { FROM_Y_AXIS } from './shapes';

/** Ships fly through sensors, so they are drawn as glass. Blending is in linear light, where a little shows a lot. */
const SENSOR_SURFACE: Surface = {
  ...PLAIN_SURFACE,
  color: [0.3, 0.7, 1],
  opacity: 0.05,
  alphaMode: 'blend',
  doubleSided: true,
};

export function meshOfShapes(name: string, shapes: readonly Shape[], isSensor: boolean): Mesh {
  const bounded = shapes.filter((shape) => shape.kind !== 'plane');
  const mesh = lazyMesh(name, () => {
    if (bounded.length === 0) return [];
    const pieces = bounded.map((shape) =>
      transformGeometry(geometryOf(shape), poseToMatrix(mat4.create(), shape)),
    );
    const doubleSided = shapes.some((shape) => shape.kind === 'triangles');
    const surface = isSensor ? SENSOR_SURFACE : { ...PLAIN_SURFACE, doubleSided };
    return [{ geometry: mergeGeometries(pieces), surface }];
  });
  return Object.assign(mesh, { planes: shapes.filter((shape) => shape.kind === 'plane') });
}

function geometryOf(shape: Exclude<Shape, { kind: 'plane' }>): Geometry {
  switch (shape.kind) {
    case 'sphere':
      return primitives.sphereGeometry(shape.radius);
    case 'box':
      return primitives.boxGeometry(vec3.scale(vec3.create(), shape.halfSize, 2));
    case 'capsule':
      // A capsule is the same from both ends, so this turn also takes X onto Y.
      return transformGeometry(
        primitives.capsuleGeometry(shape.radius, 2 * shape.halfHeight),
        mat4.fromQuat(mat4.create(), FROM_Y_AXIS.x),
      );
    case 'hull':
    case 'triangles':
      return withFlatNormals(shape);
  }
}
