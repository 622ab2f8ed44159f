/** Points and balls inside a model. If one of them is in another body, the two surely overlap. */
import { transformPoint } from '../../math/pose';
import { vec3, ZERO } from '../../math/vector';
import type { ReadonlyVec3 } from '../../math/vector';
import { boundsOf } from '../../meshes/geometry';
import { pointsOf } from '../../meshes/hull';
import type { PhysicsModel } from '../../shapes/physics-model';
import type { Shape } from '../../shapes/shape';
import { distanceToShape } from './distance';

/** In the body's axes, at scale 1. */
export interface Probe {
  readonly center: ReadonlyVec3;
  readonly radius: number;
}

/** As many as a box has, which is enough to catch a misplaced body. */
const MAX_VERTICES = 27;

const THIRDS = [-1, 0, 1];
const BOX_POINTS = THIRDS.flatMap((x) => THIRDS.flatMap((y) => THIRDS.map((z) => [x, y, z])));
const ALONG_CAPSULE = [-1, -0.5, 0, 0.5, 1];

const known = new WeakMap<PhysicsModel, Probe[]>();

export function probesOf(model: PhysicsModel): readonly Probe[] {
  if (!known.has(model)) known.set(model, model.shapes.flatMap(probesIn));
  return known.get(model)!;
}

function probesIn(shape: Shape): Probe[] {
  return samplesOf(shape).map((sample) => {
    const center = transformPoint(vec3.create(), sample, shape);
    const depth = shape.kind === 'triangles' ? 0 : -distanceToShape(center, shape);
    return { center, radius: depth };
  });
}

function samplesOf(shape: Shape): ReadonlyVec3[] {
  switch (shape.kind) {
    case 'plane':
      return [];
    case 'sphere':
      return [ZERO];
    case 'capsule':
      return ALONG_CAPSULE.map((fraction) => [0, fraction * shape.halfHeight, 0]);
    case 'box':
      return BOX_POINTS.map((point) => vec3.multiply(vec3.create(), point, shape.halfSize));
    case 'hull':
      return [boundsOf(shape.positions).center, ...someVertices(shape.positions)];
    case 'triangles':
      return someVertices(shape.positions);
  }
}

function someVertices(positions: Float32Array): vec3[] {
  const vertices = pointsOf(positions);
  const stride = Math.ceil(vertices.length / MAX_VERTICES);
  return vertices.filter((_, index) => index % stride === 0);
}
