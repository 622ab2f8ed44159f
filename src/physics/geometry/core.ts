/** Every convex shape is the hull of a few points, grown by a radius: a sphere has one, a box eight. */
import { readVec3, vec3 } from '../../math/vector';
import type { ReadonlyVec3 } from '../../math/vector';
import { boundingRadiusAbout } from '../../shapes/physics-model';
import type { Shape } from '../../shapes/shape';

/** In the shape's own axes, at scale 1. */
export class Core {
  /** A point well inside. */
  readonly middle = vec3.create();

  constructor(
    readonly points: Float64Array,
    readonly radius = 0,
    /** How far the shape reaches from its origin. */
    readonly size = 0,
  ) {
    for (let i = 0; i < points.length; i++) this.middle[i % 3] += (3 * points[i]) / points.length;
  }

  furthestPoint(out: vec3, direction: ReadonlyVec3): vec3 {
    const { points } = this;
    const x = direction[0];
    const y = direction[1];
    const z = direction[2];
    let furthest = 0;
    let most = -Infinity;
    for (let i = 0; i < points.length; i += 3) {
      const along = points[i] * x + points[i + 1] * y + points[i + 2] * z;
      if (along <= most) continue;
      most = along;
      furthest = i;
    }
    return readVec3(out, points, furthest / 3);
  }
}

const cores = new WeakMap<Shape, Core>();

export function coreOf(shape: Shape): Core {
  let core = cores.get(shape);
  if (!core) {
    const radius = 'radius' in shape ? shape.radius : 0;
    core = new Core(
      Float64Array.from(pointsOf(shape)),
      radius,
      boundingRadiusAbout(shape.position, shape),
    );
    cores.set(shape, core);
  }
  return core;
}

function pointsOf(shape: Shape): ArrayLike<number> {
  switch (shape.kind) {
    case 'sphere':
    case 'plane':
      return [0, 0, 0];
    case 'capsule':
      return [0, shape.halfHeight, 0, 0, -shape.halfHeight, 0];
    case 'box': {
      const [x, y, z] = shape.halfSize;
      return [x, -x].flatMap((a) => [y, -y].flatMap((b) => [a, b, z, a, b, -z]));
    }
    default:
      return shape.positions;
  }
}
