import { rotate } from '../../math/rotation';
import { radians } from '../../math/scalar';
import { NOSE, quat, RIGHT, UP, vec3 } from '../../math/vector';
import type { ReadonlyQuat, ReadonlyVec3 } from '../../math/vector';

export interface Viewpoint {
  readonly position: ReadonlyVec3;
  /** It looks along its own +X. */
  readonly rotation: ReadonlyQuat;
  readonly fov: number;
  readonly aspect: number;
  /** Radians to a pixel. A larger one picks coarser detail. */
  readonly pixelAngle: number;
}

/** How far the camera may stray before a new vantage is taken. More draws more that is unseen. */
const SLACK_METRES = 8;
const SLACK_ANGLE = radians(2);

/**
 * A snapshot of the viewpoint, made a little generous. Instances are culled from it and measured
 * from it, so for as long as it holds, the rows of what stands still stay the same.
 */
export class Vantage {
  readonly position: vec3;
  private readonly viewpoint: Viewpoint;
  private readonly forward: vec3;
  private readonly up: vec3;
  private readonly right: vec3;
  private readonly sineAcross: number;
  private readonly cosineAcross: number;
  private readonly sineUp: number;
  private readonly cosineUp: number;

  constructor({ position, rotation, fov, aspect, pixelAngle }: Viewpoint) {
    this.position = vec3.clone(position);
    this.viewpoint = {
      position: this.position,
      rotation: quat.clone(rotation),
      fov,
      aspect,
      pixelAngle,
    };
    this.forward = rotate(vec3.create(), NOSE, rotation);
    this.up = rotate(vec3.create(), UP, rotation);
    this.right = rotate(vec3.create(), RIGHT, rotation);

    const halfAcross = Math.atan(aspect * Math.tan(fov / 2));
    const halfUp = fov / 2;
    this.sineAcross = Math.sin(halfAcross);
    this.cosineAcross = Math.cos(halfAcross);
    this.sineUp = Math.sin(halfUp);
    this.cosineUp = Math.cos(halfUp);
  }

  holdsFor({ position, rotation, fov, aspect, pixelAngle }: Viewpoint): boolean {
    const taken = this.viewpoint;
    return (
      vec3.distance(position, taken.position) <= SLACK_METRES &&
      Math.abs(quat.dot(rotation, taken.rotation)) >= Math.cos(SLACK_ANGLE / 2) &&
      fov === taken.fov &&
      aspect === taken.aspect &&
      pixelAngle === taken.pixelAngle
    );
  }

  /**
   * The most pixels that the radius of a sphere can span, given its offset; 0 if it is out of
   * view.
   */
  pixelsOf(x: number, y: number, z: number, radius: number): number {
    const { forward, up, right } = this;
    const reach = radius + SLACK_METRES;
    const ahead = x * forward[0] + y * forward[1] + z * forward[2];
    const across = Math.abs(x * right[0] + y * right[1] + z * right[2]);
    const above = Math.abs(x * up[0] + y * up[1] + z * up[2]);

    // The sum is never less than the distance, and needs no square root.
    const margin = reach + SLACK_ANGLE * (Math.abs(ahead) + across + above);
    if (across * this.cosineAcross - ahead * this.sineAcross > margin) return 0;
    if (above * this.cosineUp - ahead * this.sineUp > margin) return 0;

    return ahead > reach ? radius / ((ahead - SLACK_METRES) * this.viewpoint.pixelAngle) : Infinity;
  }
}
