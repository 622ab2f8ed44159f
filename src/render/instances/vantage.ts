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

/** Two opposite sides of the view. */
interface Sides {
  readonly axis: ReadonlyVec3;
  readonly slope: number;
}

/** How far the camera may stray before a new vantage is taken. More draws more that is unseen. */
export const SLACK_METRES = 8;
const SLACK_ANGLE = radians(2);

/**
 * A snapshot of the viewpoint, made a little generous. Instances are culled from it and measured
 * from it, so for as long as it holds, the rows of what stands still stay the same.
 *
 * A sphere at `offset` is out of view if |offset · axis| − slope × (offset · forward) is more than
 * its radius plus `SLACK_METRES`, for either of `across` and `up`.
 */
export class Vantage {
  readonly position: vec3;
  readonly forward: vec3;
  readonly across: Sides;
  readonly up: Sides;
  readonly viewpoint: Viewpoint;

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

    const height = Math.tan(fov / 2);
    const toCorner = Math.atan(height * Math.hypot(1, aspect));
    const right = rotate(vec3.create(), RIGHT, rotation);
    this.across = sidesOf(right, Math.atan(aspect * height), toCorner);
    this.up = sidesOf(rotate(vec3.create(), UP, rotation), fov / 2, toCorner);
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
}

/** Leans the sides outwards by enough to hold the view's corners after any slight turn. */
function sidesOf(axis: vec3, halfAngle: number, toCorner: number): Sides {
  const depth = Math.cos(toCorner + SLACK_ANGLE);
  // The corners of a view this wide could turn to face backwards.
  if (depth <= 0) return { axis: vec3.zero(axis), slope: 0 };

  const angle = Math.atan2(Math.sin(halfAngle) + SLACK_ANGLE / depth, Math.cos(halfAngle));
  return { axis: vec3.scale(axis, axis, Math.cos(angle)), slope: Math.sin(angle) };
}
