import { rotate, unrotate } from '../../math/rotation';
import { quat, vec3, type ReadonlyVec3 } from '../../math/vector';

/** A point of the world as it lands on the screen, in CSS pixels from the top left. */
export interface ScreenPoint {
  x: number;
  y: number;
  /** In metres, along the view axis. */
  depth: number;
  isInFront: boolean;
  isOnScreen: boolean;
}

const local = vec3.create();

/** The camera's pose and projection. Like a ship, it looks along its +X, with +Y up. */
export class Lens {
  /** In the world. */
  readonly position = vec3.create();
  readonly rotation = quat.create();
  /** Vertical, in radians. */
  fov = 1;
  /** Of the screen, in CSS pixels. */
  width = 1;
  height = 1;

  /** Width over height. */
  get aspect(): number {
    return this.width / this.height;
  }

  /** The CSS pixels that a metre spans, this many metres ahead. */
  pixelsPerMetre(depth: number): number {
    return this.height / (2 * Math.tan(this.fov / 2) * depth);
  }

  /** From the world to the screen. What is behind lands off the screen, on the side to turn to. */
  project(point: ReadonlyVec3): ScreenPoint {
    const { width, height } = this;
    vec3.subtract(local, point, this.position);
    const [depth, up, right] = unrotate(local, local, this.rotation);
    if (depth > 0) {
      const x = width / 2 + right * this.pixelsPerMetre(depth);
      const y = height / 2 - up * this.pixelsPerMetre(depth);
      const isOnScreen = x >= 0 && x <= width && y >= 0 && y <= height;
      return { x, y, depth, isInFront: true, isOnScreen };
    }

    const side = Math.atan2(up, right);
    const x = width / 2 + (width + height) * Math.cos(side);
    const y = height / 2 - (width + height) * Math.sin(side);
    return { x, y, depth, isInFront: false, isOnScreen: false };
  }

  /** The unit direction, in world axes, in which a point of the screen lies. */
  rayThrough(x: number, y: number): vec3 {
    const ray = vec3.fromValues(this.pixelsPerMetre(1), this.height / 2 - y, x - this.width / 2);
    return vec3.normalize(ray, rotate(ray, ray, this.rotation));
  }
}
