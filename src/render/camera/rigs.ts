/** Where the camera stands in each mode. */
import type { Pose } from '../../math/pose';
import { rotate } from '../../math/rotation';
import { clamp, radians } from '../../math/scalar';
import { clampLength, quat, vec3 } from '../../math/vector';
import type { ReadonlyVec3 } from '../../math/vector';
import type { Track } from './tracker';

/** Behind and above the subject, in metres. */
export interface Standoff {
  readonly distance: number;
  readonly height: number;
}

/**
 * The share of the angle down to the ship that the view dips by. The rest keeps it clear of the
 * sights.
 */
const CHASE_DIP = 0.25;

/** The furthest below the middle of the picture that the ship may sit, in fields of view. */
const MAX_CLEARANCE = 0.25;

/**
 * Thrust pulls the ship away from the camera, by this share of the distance for each m/s of lag.
 */
const SWAY_PER_SPEED = 0.008;
const MAX_SWAY = 0.18;

/** Where the pilot sits, in radii of the ship. */
const COCKPIT_SEAT: ReadonlyVec3 = [0.3, 0.12, 0];

/** Short of straight up or down, where left and right would swap. */
const MAX_ELEVATION = radians(88);

/** As far as a level reaches, in metres. */
const MAX_RANGE = 1e12;

const offset = vec3.create();

export function placeChase(out: Pose, track: Track, standoff: Standoff, fov: number): void {
  const { distance, height } = standoff;
  rotate(offset, [-distance, height, 0], track.laggingRotation);
  vec3.add(out.position, track.position, offset);

  vec3.subtract(offset, track.laggingVelocity, track.velocity);
  clampLength(offset, vec3.scale(offset, offset, SWAY_PER_SPEED), MAX_SWAY);
  vec3.scaleAndAdd(out.position, out.position, offset, distance);

  const angleDown = Math.atan2(height, distance);
  const clearance = clamp((1 - CHASE_DIP) * angleDown, -MAX_CLEARANCE * fov, MAX_CLEARANCE * fov);
  quat.rotateZ(out.rotation, track.laggingRotation, clearance - angleDown);
}

export function placeCockpit(out: Pose, track: Track, radius: number): void {
  vec3.scaleAndAdd(
    out.position,
    track.position,
    rotate(offset, COCKPIT_SEAT, track.rotation),
    radius,
  );
  quat.copy(out.rotation, track.rotation);
}

/** Looks at a point from a side that the player picks, and stays upright. */
export class Orbit {
  range: number;
  private elevation: number;

  constructor(
    private bearing: number,
    { distance, height }: Standoff,
  ) {
    this.elevation = Math.atan2(height, distance);
    this.range = Math.hypot(distance, height);
  }

  turn(bearing: number, elevation: number): void {
    this.bearing += bearing;
    this.elevation = clamp(this.elevation + elevation, -MAX_ELEVATION, MAX_ELEVATION);
  }

  zoom(factor: number, nearest: number): void {
    this.range = clamp(this.range * factor, Math.min(nearest, this.range), MAX_RANGE);
  }

  place(out: Pose, focus: ReadonlyVec3): void {
    quat.rotateY(out.rotation, quat.identity(out.rotation), this.bearing);
    quat.rotateZ(out.rotation, out.rotation, -this.elevation);
    vec3.add(out.position, focus, rotate(offset, [-this.range, 0, 0], out.rotation));
  }
}
