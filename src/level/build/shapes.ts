/** Turns the children of a `<PhysicsModel>` into collision shapes, and those into a mesh to draw. */
import type { Element, ElementNode } from '../../ecs/element';
import type { Fields } from '../../ecs/fields';
import { composePoses, createPose, poseToMatrix } from '../../math/pose';
import type { Pose, ReadonlyPose } from '../../math/pose';
import { mat4, NO_ROTATION, vec3, ZERO, type ReadonlyQuat } from '../../math/vector';
import {
  boundsOf,
  convexHull,
  mergeGeometries,
  transformGeometry,
  wholeGeometry,
  withFlatNormals,
} from '../../meshes/geometry';
import { PLAIN_MATERIAL, type Geometry, type Material, type Mesh } from '../../meshes/mesh';
import * as primitives from '../../meshes/primitives';
import { furthestVertex } from '../../shapes/physics-model';
import type { Shape, Triangles } from '../../shapes/shape';
import type { Problems } from '../diagnostic';
import { Box, Capsule, Hull, Sphere, type ShapeNode } from '../elements';
import { quote } from '../wording';
import { lazyMesh } from './meshes';

export const UNIT_SPHERE: Shape = {
  kind: 'sphere',
  radius: 1,
  position: ZERO,
  rotation: NO_ROTATION,
};

/** The turns that take a capsule's own Y axis onto each of the body's. */
const FROM_Y_AXIS: Record<'x' | 'y' | 'z', ReadonlyQuat> = {
  x: [0, 0, -Math.SQRT1_2, Math.SQRT1_2],
  y: NO_ROTATION,
  z: [Math.SQRT1_2, 0, 0, Math.SQRT1_2],
};

/** Many models may wrap one mesh. */
const hulls = new WeakMap<Mesh, Triangles | undefined>();

/** Gives `undefined` after an error, or if its mesh had one. */
export function buildShape(
  node: ShapeNode,
  meshes: ReadonlyMap<string, Mesh>,
  problems: Problems,
): Shape | undefined {
  const name = node.values.mesh;
  if (name === undefined) return sizedShape(node);

  const mesh = meshes.get(name);
  const shape = mesh && fittedShape(node, mesh);
  if (mesh && !shape) {
    const message = `mesh: ${quote(name)} is flat, so a <${node.declaration.tag}> round it has no volume`;
    problems.error(node.given.get('mesh')!, message);
  }
  return shape;
}

function sizedShape(node: ShapeNode): Shape {
  const pose = poseOf(node);
  if (is(node, Sphere)) return { kind: 'sphere', radius: node.values.radius, ...pose };
  if (is(node, Box)) {
    return { kind: 'box', halfSize: vec3.scale(vec3.create(), node.values.size, 0.5), ...pose };
  }
  if (is(node, Capsule)) {
    const { radius, height, axis } = node.values;
    const turned = poseOf(node, { rotation: FROM_Y_AXIS[axis] });
    return { kind: 'capsule', radius, halfHeight: height / 2, ...turned };
  }
  return { kind: 'plane', ...pose };
}

function fittedShape(node: ShapeNode, mesh: Mesh): Shape | undefined {
  if (node.declaration === Hull) {
    if (!hulls.has(mesh)) hulls.set(mesh, convexHull(wholeGeometry(mesh).positions));
    const hull = hulls.get(mesh);
    return hull && { kind: 'hull', ...hull, ...poseOf(node) };
  }

  const { positions, indices } = wholeGeometry(mesh);
  const { center, halfSize } = boundsOf(positions);
  const centered = poseOf(node, { position: center });
  if (node.declaration === Box) {
    return Math.min(...halfSize) > 0 ? { kind: 'box', halfSize, ...centered } : undefined;
  }
  if (node.declaration === Sphere) {
    const radius = furthestVertex(center, positions);
    return radius > 0 ? { kind: 'sphere', radius, ...centered } : undefined;
  }
  return { kind: 'triangles', positions, indices, ...poseOf(node) };
}

/** The element's pose, followed by one that the shape needs within it. */
function poseOf({ values }: ShapeNode, inner: Partial<ReadonlyPose> = {}): Pose {
  return composePoses(createPose(), values, { ...createPose(), ...inner });
}

function is<F extends Fields>(
  node: ShapeNode,
  element: Element<F>,
): node is ShapeNode & ElementNode<F> {
  return node.declaration === element;
}

// What a body with no mesh is drawn as

/** Ships fly through sensors, so they are drawn as glass. Blending is in linear light, where a little shows a lot. */
const SENSOR_MATERIAL: Material = {
  ...PLAIN_MATERIAL,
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
    const material = isSensor ? SENSOR_MATERIAL : { ...PLAIN_MATERIAL, doubleSided };
    return [{ geometry: mergeGeometries(pieces), material }];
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
