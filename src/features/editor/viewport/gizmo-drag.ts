/** What a drag of a grip comes to. */
import { createPose, type Pose, type ReadonlyPose } from '../../../math/pose';
import { fromAxisAngle, rotate, unrotate } from '../../../math/rotation';
import { degrees, radians } from '../../../math/scalar';
import { NO_ROTATION, quat, vec3, ZERO } from '../../../math/vector';
import type { ReadonlyQuat, ReadonlyVec3 } from '../../../math/vector';
import type { Lens } from '../../../render/camera/lens';
import type { Point } from '../../../ui/hud/pen';
import { GIZMO_PIXELS, type Grip } from './gizmo';

/** A turn and a growth about `pivot`, and a move. A drag makes only one of the three. */
export interface Change {
  readonly pivot: ReadonlyVec3;
  readonly offset: ReadonlyVec3;
  readonly turn: ReadonlyQuat;
  readonly growth: number;
  /** For the author, such as `15°`. */
  readonly label: string;
}

export interface SnapSteps {
  readonly metres: number;
  readonly degrees: number;
  /** Of the factor that the scale is multiplied by. */
  readonly growth: number;
}

/** Without snapping, a drag is still rounded to about a pixel, which keeps the numbers short. */
const FINE = { degrees: 0.5, growth: 0.01 };
/** A ring that is seen flatter than this is dragged along, and not round. */
const EDGE_ON = 0.25;
/** Near the horizon a pixel is endless, so a move stops at this many times the gizmo's range. */
const FURTHEST = 50;

export const NO_CHANGE: Change = {
  pivot: ZERO,
  offset: ZERO,
  turn: NO_ROTATION,
  growth: 1,
  label: '',
};

const arm = vec3.create();
const shift = vec3.create();

export function isNoChange({ offset, turn, growth }: Change): boolean {
  return vec3.exactEquals(offset, ZERO) && Math.abs(turn[3]) === 1 && growth === 1;
}

export function changedPose(pose: ReadonlyPose, change: Change, out = createPose()): Pose {
  const { pivot, offset, turn, growth } = change;
  vec3.subtract(arm, pose.position, pivot);
  vec3.scale(shift, rotate(shift, arm, turn), growth);
  // Adding only the difference leaves what does not move exactly as it was.
  vec3.add(shift, vec3.subtract(shift, shift, arm), offset);
  vec3.add(out.position, pose.position, shift);
  quat.multiply(out.rotation, turn, pose.rotation);
  return out;
}

export class GizmoDrag {
  change: Change;

  private readonly none: Change;
  /** Of the plane through the pivot that the pointer is followed on. */
  private readonly normal: ReadonlyVec3;
  private readonly toCamera: vec3;
  /** Where the press met that plane, from the pivot. */
  private readonly grabbed: vec3;
  private readonly metresPerPixel: number;

  constructor(
    readonly grip: Grip,
    private readonly frame: ReadonlyPose,
    private readonly lens: Lens,
    start: Point,
  ) {
    const pivot = frame.position;
    this.none = this.change = { ...NO_CHANGE, pivot };
    this.toCamera = vec3.subtract(vec3.create(), lens.position, pivot);
    vec3.normalize(this.toCamera, this.toCamera);
    this.metresPerPixel = 1 / lens.pixelsPerMetre(lens.project(pivot).depth);
    this.normal = this.chooseNormal();
    this.grabbed = this.meet(start) ?? vec3.create();
  }

  /** A pointer that has left the plane leaves the change as it was. */
  follow(pointer: Point, snap?: SnapSteps): void {
    const met = this.meet(pointer);
    if (!met) return;
    const { kind } = this.grip;
    if (kind === 'ring') this.change = this.turnTo(met, snap?.degrees ?? FINE.degrees);
    else if (kind === 'knob') this.change = this.growTo(met, snap?.growth ?? FINE.growth);
    else this.change = this.moveTo(met, snap?.metres);
  }

  private chooseNormal(): ReadonlyVec3 {
    const { kind, direction } = this.grip;
    const facing = vec3.dot(direction, this.toCamera);
    if (kind === 'plane') return direction;
    if (kind === 'ring') return Math.abs(facing) < EDGE_ON ? this.toCamera : direction;
    // Of the planes that hold an arm, this one faces the camera best.
    const normal = vec3.scaleAndAdd(vec3.create(), this.toCamera, direction, -facing);
    return vec3.normalize(normal, normal);
  }

  private meet({ x, y }: Point): vec3 | undefined {
    const ray = this.lens.rayThrough(x, y);
    const eye = vec3.subtract(vec3.create(), this.lens.position, this.frame.position);
    const along = -vec3.dot(eye, this.normal) / vec3.dot(ray, this.normal);
    const isNear = along > 0 && along < FURTHEST * vec3.length(eye);
    return isNear ? vec3.scaleAndAdd(eye, eye, ray, along) : undefined;
  }

  /** In world axes it lands on the grid; in turned ones it goes in steps from where it was. */
  private moveTo(met: vec3, snapMetres?: number): Change {
    const { kind, axis } = this.grip;
    const { position } = this.frame;
    const rotation = axis === undefined ? NO_ROTATION : this.frame.rotation;
    const isOnGrid = snapMetres !== undefined && quat.exactEquals(rotation, NO_ROTATION);
    const step = snapMetres ?? 10 ** Math.floor(Math.log10(this.metresPerPixel));

    const moved = unrotate(met, vec3.subtract(met, met, this.grabbed), rotation);
    const steps = [0, 1, 2].map((each) => {
      const isFree = kind === 'arrow' ? each === axis : each !== axis;
      const from = isOnGrid ? position[each] : 0;
      return isFree ? roundTo(from + moved[each], step) - from : 0;
    });
    const parts = kind === 'arrow' ? [steps[axis!]] : steps;
    const label = `${parts.map((part) => +part.toPrecision(6)).join('  ')} m`;
    return { ...this.none, offset: rotate(moved, steps, rotation), label };
  }

  private turnTo(met: vec3, step: number): Change {
    const { grabbed, toCamera } = this;
    const { direction } = this.grip;
    const across = vec3.create();
    let angle: number;
    if (this.normal === direction) {
      const sine = vec3.dot(vec3.cross(across, grabbed, met), direction);
      angle = Math.atan2(sine, vec3.dot(grabbed, met));
    } else {
      const travel = vec3.dot(vec3.cross(across, direction, toCamera), vec3.sub(met, met, grabbed));
      angle = travel / (GIZMO_PIXELS * this.metresPerPixel);
    }
    const rounded = roundTo(degrees(angle), step);
    const turn = fromAxisAngle(quat.create(), direction, radians(rounded));
    return { ...this.none, turn, label: `${rounded}°` };
  }

  private growTo(met: vec3, step: number): Change {
    const { direction } = this.grip;
    const factor = vec3.dot(met, direction) / vec3.dot(this.grabbed, direction);
    const growth = Math.max(step, roundTo(1 + roundTo(factor - 1, step), FINE.growth));
    return { ...this.none, growth, label: `× ${growth}` };
  }
}

/** Three steps of 0.1 are 0.3, and not 0.30000000000000004. */
function roundTo(value: number, step: number): number {
  return Number((Math.round(value / step) * step).toPrecision(15));
}
