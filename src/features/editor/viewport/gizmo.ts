/** The gizmo's grips as they lie on the screen. The same outlines are drawn and are hit. */
import type { ReadonlyPose } from '../../../math/pose';
import { rotate } from '../../../math/rotation';
import { NOSE, RIGHT, UP, vec3, type ReadonlyVec3 } from '../../../math/vector';
import type { Lens } from '../../../render/camera/lens';
import type { Point } from '../../../ui/hud/pen';
import { isInConvex, pixelsToLine } from './screen';

export type Tool = 'move' | 'turn' | 'scale';

export const AXES = [NOSE, UP, RIGHT] as const;

export interface Grip {
  /** An arrow moves along its direction, a plane across it, a ring turns about it, and a knob scales. */
  readonly kind: 'arrow' | 'plane' | 'ring' | 'knob';
  /** Which of the gizmo's axes `direction` is. Missing for a grip that faces the camera. */
  readonly axis?: number;
  readonly direction: ReadonlyVec3;
  readonly outline: readonly Point[];
}

export const GIZMO_PIXELS = 90;
/** In lengths of an arm. */
const SIZES = { armStart: 0.2, planeStart: 0.3, planeEnd: 0.55, middle: 0.11, outerRing: 1.2 };
/** An arm or a plane that is foreshortened to less than this would send things flying. */
const LEAST_SHARE = 0.2;
const RING_STEPS = 48;

/** The grips of a gizmo that stands at `frame`, in the order in which they win a press. */
export function gripsOf(tool: Tool, frame: ReadonlyPose, lens: Lens): Grip[] {
  const { depth, isInFront } = lens.project(frame.position);
  if (!isInFront) return [];
  const gizmo = new Gizmo(frame, lens, GIZMO_PIXELS / lens.pixelsPerMetre(depth));
  if (tool === 'turn') return gizmo.rings();
  if (tool === 'scale') return gizmo.arms('knob');
  return [...gizmo.planes(), ...gizmo.arms('arrow')];
}

/** The grip under a point, or the nearest within so many pixels. */
export function gripAt(grips: readonly Grip[], point: Point, pixels: number): Grip | undefined {
  const gapTo = ({ kind, outline }: Grip): number => {
    if (kind !== 'plane') return pixelsToLine(point, outline);
    return isInConvex(point, outline) ? 0 : pixelsToLine(point, outline) + pixels / 2;
  };
  return grips
    .filter((grip) => gapTo(grip) <= pixels)
    .sort((a, b) => gapTo(a) - gapTo(b))
    .at(0);
}

class Gizmo {
  private readonly axes: vec3[];
  private readonly cameraAxes: vec3[];
  private readonly toCamera: vec3;

  /** `length` is that of an arm, in metres. */
  constructor(
    private readonly frame: ReadonlyPose,
    private readonly lens: Lens,
    private readonly length: number,
  ) {
    this.axes = AXES.map((axis) => rotate(vec3.create(), axis, frame.rotation));
    this.cameraAxes = AXES.map((axis) => rotate(vec3.create(), axis, lens.rotation));
    this.toCamera = vec3.subtract(vec3.create(), lens.position, frame.position);
    vec3.normalize(this.toCamera, this.toCamera);
  }

  arms(kind: 'arrow' | 'knob'): Grip[] {
    return this.axes.flatMap((direction, axis) => {
      const share = vec3.length(vec3.cross(vec3.create(), direction, this.toCamera));
      const outline = [SIZES.armStart, 1].map((along) => this.spot(direction, along));
      return share < LEAST_SHARE ? [] : { kind, axis, direction, outline };
    });
  }

  planes(): Grip[] {
    const [ahead, up, right] = this.cameraAxes;
    const middle = this.circle(up, right, SIZES.middle).slice(1);
    const squares = this.axes.flatMap((direction, axis): Grip[] => {
      if (Math.abs(vec3.dot(direction, this.toCamera)) < LEAST_SHARE) return [];
      const [u, v] = this.across(axis);
      const { planeStart: start, planeEnd: end } = SIZES;
      const outline = [
        this.spot(u, start, v, start),
        this.spot(u, end, v, start),
        this.spot(u, end, v, end),
        this.spot(u, start, v, end),
      ];
      return [{ kind: 'plane', axis, direction, outline }];
    });
    return [{ kind: 'plane', direction: ahead, outline: middle }, ...squares];
  }

  /** Only the near half of a ring is there, unless it faces the camera. */
  rings(): Grip[] {
    const [ahead, up, right] = this.cameraAxes;
    const rings = this.axes.map((direction, axis): Grip => {
      const side = vec3.cross(vec3.create(), this.toCamera, direction);
      if (vec3.length(side) < 2 * LEAST_SHARE)
        return { kind: 'ring', axis, direction, outline: this.circle(...this.across(axis), 1) };

      vec3.normalize(side, side);
      const near = vec3.cross(vec3.create(), direction, side);
      const outline = this.circle(side, near, 1).slice(0, RING_STEPS / 2 + 1);
      return { kind: 'ring', axis, direction, outline };
    });
    const outer = this.circle(up, right, SIZES.outerRing);
    return [...rings, { kind: 'ring', direction: ahead, outline: outer }];
  }

  private across(axis: number): [vec3, vec3] {
    return [this.axes[(axis + 1) % 3], this.axes[(axis + 2) % 3]];
  }

  private circle(u: ReadonlyVec3, v: ReadonlyVec3, radius: number): Point[] {
    return Array.from({ length: RING_STEPS + 1 }, (_, step) => {
      const angle = (2 * Math.PI * step) / RING_STEPS;
      return this.spot(u, radius * Math.cos(angle), v, radius * Math.sin(angle));
    });
  }

  private spot(u: ReadonlyVec3, alongU: number, v = u, alongV = 0): Point {
    const point = vec3.scaleAndAdd(vec3.create(), this.frame.position, u, alongU * this.length);
    return this.lens.project(vec3.scaleAndAdd(point, point, v, alongV * this.length));
  }
}
