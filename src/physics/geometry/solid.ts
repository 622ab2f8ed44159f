import type { ReadonlyPose } from '../../math/pose';
import { rotate } from '../../math/rotation';
import { quat, vec3 } from '../../math/vector';
import type { ReadonlyVec3 } from '../../math/vector';
import type { Shape } from '../../shapes/shape';
import { coreOf } from './core';
import type { Core } from './core';

/** One shape of a body, at the body's pose and scale. */
export class Solid {
  shape!: Shape;
  core!: Core;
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
    if (shape !== this.shape) this.core = coreOf(shape);
    this.shape = shape;
    const { position, scale } = this;
    this.size = this.core.size * scale;
    rotate(position, shape.position, body.rotation);
    for (let axis = 0; axis < 3; axis++)
      position[axis] = body.position[axis] + position[axis] * scale;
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
