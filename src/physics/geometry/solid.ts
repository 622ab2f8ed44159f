import type { Shape } from '../../components/shapes/shape';
import type { ReadonlyPose } from '../../math/pose';
import { rotate } from '../../math/rotation';
import { quat, vec3 } from '../../math/vector';

/** One shape of a body, at the body's pose and scale. */
export class Solid {
  shape!: Shape;
  scale = 1;
  readonly position = vec3.create();
  readonly rotation = quat.create();

  place(shape: Shape, body: ReadonlyPose, scale: number): this {
    this.shape = shape;
    this.scale = scale;
    rotate(this.position, shape.position, body.rotation);
    vec3.scaleAndAdd(this.position, body.position, this.position, scale);
    quat.multiply(this.rotation, body.rotation, shape.rotation);
    return this;
  }
}

/** Where something is nearest to a solid. */
export class Proximity {
  /** Below 0 where they overlap. */
  distance = Infinity;
  /** On the solid's surface. */
  readonly point = vec3.create();
  /** Out of the solid. */
  readonly normal = vec3.create();

  copy(other: Proximity): this {
    this.distance = other.distance;
    vec3.copy(this.point, other.point);
    vec3.copy(this.normal, other.normal);
    return this;
  }
}
