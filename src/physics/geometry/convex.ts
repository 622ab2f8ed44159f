/** Shapes as the distance functions want them, and what those give back. */
import type { ReadonlyPose } from '../../math/pose';
import { rotate } from '../../math/rotation';
import { quat, readVec3, vec3, type ReadonlyVec3 } from '../../math/vector';
import { boundingRadiusAbout } from '../../shapes/physics-model';
import type { Shape } from '../../shapes/shape';
import { furthestOf, SupportMap } from './support-map';

/** Up to this many points, it is quickest to look at them all. */
const FEW_POINTS = 24;

/**
 * Every convex shape is the hull of a few points, grown by a radius: a sphere has one, a box eight.
 * It is in the shape's own axes, at scale 1.
 */
export class ConvexShape {
  /** A point well inside. */
  readonly middle = vec3.create();

  private map: SupportMap | undefined = undefined;

  constructor(
    readonly points: Float64Array,
    readonly radius = 0,
    /** How far the shape reaches from its origin. */
    readonly size = 0,
  ) {
    for (let i = 0; i < points.length; i++) this.middle[i % 3] += (3 * points[i]) / points.length;
  }

  /** The support function: the point that lies furthest along a direction, less the radius. */
  support(out: vec3, direction: ReadonlyVec3): vec3 {
    let { points } = this;
    if (points.length > 3 * FEW_POINTS)
      points = (this.map ??= new SupportMap(points)).pointsTowards(direction);
    return readVec3(out, points, furthestOf(points, direction));
  }
}

const convexShapes = new WeakMap<Shape, ConvexShape>();

export function convexOf(shape: Shape): ConvexShape {
  let convex = convexShapes.get(shape);
  if (!convex) {
    const radius = 'radius' in shape ? shape.radius : 0;
    convex = new ConvexShape(
      Float64Array.from(pointsOf(shape)),
      radius,
      boundingRadiusAbout(shape.position, shape),
    );
    convexShapes.set(shape, convex);
  }
  return convex;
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

/** One shape of a body, at the body's pose and scale. */
export class PosedShape {
  shape!: Shape;
  convex!: ConvexShape;
  scale = NaN;
  /** The radius that holds it, about its own origin. */
  size = NaN;
  readonly position = vec3.create();
  readonly rotation = quat.create();

  /** This is short enough for V8 always to inline, so that `scale` is not boxed. */
  place(shape: Shape, body: ReadonlyPose, scale: number): this {
    this.scale = scale;
    return this.placeAtScale(shape, body);
  }

  private placeAtScale(shape: Shape, body: ReadonlyPose): this {
    if (shape !== this.shape) this.convex = convexOf(shape);
    this.shape = shape;
    const { position, scale } = this;
    this.size = this.convex.size * scale;
    rotate(position, shape.position, body.rotation);
    for (let axis = 0; axis < 3; axis++)
      position[axis] = body.position[axis] + position[axis] * scale;
    quat.multiply(this.rotation, body.rotation, shape.rotation);
    return this;
  }
}

/** Where something is nearest to a shape. */
export class Proximity {
  /** Below 0 where they overlap. */
  distance = Infinity;
  /** On the shape's surface. */
  readonly point = vec3.create();
  /** Out of the shape. */
  readonly normal = vec3.create();

  /** Sets the distance and normal to those from one point to another. */
  aim(from: ReadonlyVec3, to: ReadonlyVec3): this {
    const { normal } = this;
    this.distance = vec3.length(vec3.subtract(normal, to, from));
    if (this.distance > 0) vec3.scale(normal, normal, 1 / this.distance);
    else vec3.set(normal, 1, 0, 0);
    return this;
  }

  /** Takes it from a shape's own axes, at scale 1, to the world's. */
  moveTo({ position, rotation, scale }: PosedShape): this {
    this.distance *= scale;
    const point = rotate(this.point, this.point, rotation);
    for (let axis = 0; axis < 3; axis++) point[axis] = position[axis] + point[axis] * scale;
    rotate(this.normal, this.normal, rotation);
    return this;
  }

  /** Sees it from the other side of the gap. */
  reverse(): this {
    const { point, normal, distance } = this;
    for (let axis = 0; axis < 3; axis++) point[axis] += normal[axis] * distance;
    vec3.negate(normal, normal);
    return this;
  }

  copy(other: Proximity): this {
    this.distance = other.distance;
    vec3.copy(this.point, other.point);
    vec3.copy(this.normal, other.normal);
    return this;
  }
}
