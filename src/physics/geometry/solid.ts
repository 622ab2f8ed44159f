import type { Shape } from '../../components/shapes/shape';
import type { ReadonlyPose } from '../../math/pose';
import { rotate } from '../../math/rotation';
import { quat, vec3 } from '../../math/vector';
import type { ReadonlyVec3 } from '../../math/vector';
import { coreOf } from './core';
import type { Core } from './core';

/** One shape of a body, at the body's pose and scale. */
export class Solid {
  shape!: Shape;
  core!: Core;
  scale = NaN;
  readonly position = vec3.create();
  readonly rotation = quat.create();

  /** The radius that holds it, about its own origin. */
  get size(): number {
    return this.core.size * this.scale;
  }

  place(shape: Shape, body: ReadonlyPose, scale: number): this {
    if (shape !== this.shape) this.core = coreOf(shape);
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

  /** Sets the distance and normal to those from one point to another. */
  aim(from: ReadonlyVec3, to: ReadonlyVec3): this {
    const { normal } = this;
    this.distance = vec3.length(vec3.subtract(normal, to, from));
    if (this.distance > 0) vec3.scale(normal, normal, 1 / this.distance);
    else vec3.set(normal, 1, 0, 0);
    return this;
  }

  /** Takes it from a solid's own axes, at scale 1, to the world's. */
  moveTo({ position, rotation, scale }: Solid): this {
    this.distance *= scale;
    vec3.scaleAndAdd(this.point, position, rotate(this.point, this.point, rotation), scale);
    rotate(this.normal, this.normal, rotation);
    return this;
  }

  /** Sees it from the other side of the gap. */
  reverse(): this {
    vec3.scaleAndAdd(this.point, this.point, this.normal, this.distance);
    vec3.negate(this.normal, this.normal);
    return this;
  }

  copy(other: Proximity): this {
    this.distance = other.distance;
    vec3.copy(this.point, other.point);
    vec3.copy(this.normal, other.normal);
    return this;
  }
}
