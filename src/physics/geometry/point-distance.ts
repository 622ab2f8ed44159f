/** The nearest point of a solid. Only hulls and meshes need Rapier, and its 32 bits. */
import type { Shape } from '../../components/shapes/shape';
import { untransformPoint } from '../../math/pose';
import { rotate } from '../../math/rotation';
import { clamp } from '../../math/scalar';
import { UP, vec3 } from '../../math/vector';
import type { ReadonlyVec3 } from '../../math/vector';
import { fromVector, ORIGIN, rapierShape, toVector, UNTURNED } from './rapier-shapes';
import type { Proximity, Solid } from './solid';

const local = vec3.create();
const core = vec3.create();
const query = { ...ORIGIN };
const projection = { point: { ...ORIGIN }, isInside: false };

export function measurePoint(out: Proximity, solid: Solid, point: ReadonlyVec3): Proximity {
  const { shape, scale } = solid;
  if (shape.kind === 'sphere') return measureBall(out, solid.position, shape.radius * scale, point);

  untransformPoint(local, point, solid);
  measureAtUnitScale(out, shape, vec3.scale(local, local, 1 / scale));
  out.distance *= scale;
  rotate(out.normal, out.normal, solid.rotation);
  vec3.scaleAndAdd(out.point, point, out.normal, -out.distance);
  return out;
}

export function measureBall(
  out: Proximity,
  center: ReadonlyVec3,
  radius: number,
  point: ReadonlyVec3,
): Proximity {
  measureFrom(out, center, point);
  out.distance -= radius;
  vec3.scaleAndAdd(out.point, center, out.normal, radius);
  return out;
}

/** Sets the distance and the normal, in the shape's own axes. */
function measureAtUnitScale(out: Proximity, shape: Shape, point: ReadonlyVec3): void {
  if (shape.kind === 'plane') {
    out.distance = point[1];
    vec3.copy(out.normal, UP);
  } else if (shape.kind === 'capsule') {
    vec3.set(core, 0, clamp(point[1], -shape.halfHeight, shape.halfHeight), 0);
    measureBall(out, core, shape.radius, point);
  } else if (shape.kind === 'box') {
    measureBox(out, shape.halfSize, point);
  } else {
    rapierShape(shape, 1).projectPoint(ORIGIN, UNTURNED, toVector(point, query), false, projection);
    measureFrom(out, fromVector(core, projection.point), point);
    if (shape.kind === 'hull' && projection.isInside) {
      out.distance = -out.distance;
      vec3.negate(out.normal, out.normal);
    }
  }
}

function measureBox(out: Proximity, halfSize: ReadonlyVec3, point: ReadonlyVec3): void {
  let outermost = 0;
  for (let axis = 0; axis < 3; axis++) {
    core[axis] = clamp(point[axis], -halfSize[axis], halfSize[axis]);
    const beyond = Math.abs(point[axis]) - halfSize[axis];
    if (beyond > Math.abs(point[outermost]) - halfSize[outermost]) outermost = axis;
  }
  if (!vec3.exactEquals(core, point)) return measureFrom(out, core, point);

  out.distance = Math.abs(point[outermost]) - halfSize[outermost];
  vec3.zero(out.normal)[outermost] = point[outermost] < 0 ? -1 : 1;
}

function measureFrom(out: Proximity, from: ReadonlyVec3, to: ReadonlyVec3): void {
  out.distance = vec3.length(vec3.subtract(out.normal, to, from));
  if (out.distance > 0) vec3.scale(out.normal, out.normal, 1 / out.distance);
  else vec3.set(out.normal, 1, 0, 0);
}
