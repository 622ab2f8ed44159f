/** The editor's camera. It moves in proportion to its distance, so it feels alike at every scale. */
import { fromEuler, rotate } from '../../../math/rotation';
import { clamp, radians } from '../../../math/scalar';
import { NOSE, quat, vec3, type ReadonlyVec3 } from '../../../math/vector';
import type { Lens } from '../../../render/camera/lens';

/** Across the shorter side of the view. */
const FOV = radians(50);
const DISTANCE = { min: 0.5, max: 1e11 };
const RADIANS_PER_PIXEL = 0.005;
/** The share of the view that a framed sphere fills. */
const FILL = 0.7;

/** Plain data, which outlasts a reload. */
export interface Viewpoint {
  /** The point that it orbits. */
  focus: vec3;
  distance: number;
  /** At 0 it looks along +X; more turns it left. */
  yaw: number;
  /** More looks up. */
  pitch: number;
}

export class FreeCamera implements Viewpoint {
  focus = vec3.create();
  distance = 100;
  yaw = radians(35);
  pitch = radians(-30);

  get rotation(): quat {
    const pitched = fromEuler(quat.create(), [0, 0, this.pitch]);
    return quat.multiply(pitched, fromEuler(quat.create(), [0, this.yaw, 0]), pitched);
  }

  get position(): vec3 {
    return vec3.scaleAndAdd(vec3.create(), this.focus, this.toWorld(NOSE), -this.distance);
  }

  place(lens: Lens): void {
    vec3.copy(lens.position, this.position);
    quat.copy(lens.rotation, this.rotation);
    lens.fov = 2 * Math.atan(Math.tan(FOV / 2) / Math.min(1, lens.aspect));
  }

  /** Goes round the focus, by a drag in pixels. */
  orbit(right: number, down: number): void {
    this.yaw -= right * RADIANS_PER_PIXEL;
    this.pitch = clamp(this.pitch - down * RADIANS_PER_PIXEL, -Math.PI / 2, Math.PI / 2);
  }

  /** Turns where it stands. */
  look(right: number, down: number): void {
    const { position } = this;
    this.orbit(right, down);
    vec3.scaleAndAdd(this.focus, position, this.toWorld(NOSE), this.distance);
  }

  /** What is at the depth of the focus follows the pointer. */
  pan(right: number, down: number, lens: Lens): void {
    const metres = 1 / lens.pixelsPerMetre(this.distance);
    this.move([0, down * metres, -right * metres]);
  }

  /** In metres ahead, up and right. */
  move(offset: ReadonlyVec3): void {
    vec3.add(this.focus, this.focus, this.toWorld(offset));
  }

  /** Multiplies the distance. What lies along `ray` from the camera stays where it is on the screen. */
  zoom(factor: number, ray: ReadonlyVec3): void {
    const distance = clamp(this.distance * factor, DISTANCE.min, DISTANCE.max);
    const along = this.distance / vec3.dot(ray, this.toWorld(NOSE));
    const fixed = vec3.scaleAndAdd(vec3.create(), this.position, ray, along);
    vec3.lerp(this.focus, fixed, this.focus, distance / this.distance);
    this.distance = distance;
  }

  frame(center: ReadonlyVec3, radius: number): void {
    vec3.copy(this.focus, center);
    this.distance = clamp(radius / (FILL * Math.sin(FOV / 2)), DISTANCE.min, DISTANCE.max);
  }

  /** Looks at the focus from the side that a unit vector points to. From above, +X is to the right. */
  viewFrom([x, y, z]: ReadonlyVec3): void {
    this.pitch = -Math.asin(clamp(y, -1, 1));
    this.yaw = x === 0 && z === 0 ? Math.PI / 2 : Math.atan2(z, -x);
  }

  private toWorld(direction: ReadonlyVec3): vec3 {
    return rotate(vec3.create(), direction, this.rotation);
  }
}
