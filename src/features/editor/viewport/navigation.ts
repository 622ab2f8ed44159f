/** Moves the camera by mouse, keys and fingers, with Godot's buttons. */
import { vec3, type ReadonlyVec3 } from '../../../math/vector';
import type { Lens } from '../../../render/camera/lens';
import type { Point } from '../../../ui/hud/pen';
import type { FreeCamera } from './free-camera';
import { pixelsBetween } from './screen';

/** A notch of the wheel is about 100 pixels, and changes the distance by a fifth. */
const ZOOM_PER_PIXEL = 0.002;
/** A touchpad's pinch comes as a wheel with Ctrl, in much smaller steps. */
const PINCH_GAIN = 5;
const MAX_WHEEL_PIXELS = 200;
const PIXELS_PER_LINE = 33;
const FAST = 4;
/** A slow frame is not to throw the camera across the level. */
const MAX_SECONDS = 0.1;

/** Ahead, up and right. */
const FLY_KEYS: Record<string, ReadonlyVec3> = {
  KeyW: [1, 0, 0],
  KeyS: [-1, 0, 0],
  KeyE: [0, 1, 0],
  KeyQ: [0, -1, 0],
  KeyD: [0, 0, 1],
  KeyA: [0, 0, -1],
};

/** What a pointer does from its press to its release. */
export interface Drag {
  move(point: Point, event: PointerEvent): void;
  /** `isClick` if it has hardly moved. */
  end?(isClick: boolean): void;
  cancel?(): void;
}

export class Navigation {
  /** The keys that are down, while the right button is. */
  private flying?: Set<string>;

  constructor(
    private readonly camera: FreeCamera,
    private readonly lens: Lens,
  ) {}

  listen(signal: AbortSignal): void {
    const onKey = (event: KeyboardEvent): void => {
      if (!this.flying) return;
      event.preventDefault();
      if (event.type === 'keydown') this.flying.add(event.code);
      else this.flying.delete(event.code);
    };
    for (const type of ['keydown', 'keyup'] as const)
      window.addEventListener(type, onKey, { capture: true, signal });
  }

  /** Flies a distance to the focus in each second. Gives true if it wants another frame. */
  fly(seconds: number): boolean {
    const keys = [...(this.flying ?? [])];
    const pace = keys.some((code) => code.startsWith('Shift')) ? FAST : 1;
    const metres = pace * this.camera.distance * Math.min(seconds, MAX_SECONDS);
    for (const code of keys) {
      if (code in FLY_KEYS) this.camera.move(vec3.scale(vec3.create(), FLY_KEYS[code], metres));
    }
    return keys.length > 0;
  }

  /** With Shift it pans. */
  orbit(start: Point): Drag {
    return this.dragOf(start, (right, down) => this.camera.orbit(right, down));
  }

  look(start: Point): Drag {
    this.flying = new Set();
    const end = (): void => (this.flying = undefined);
    return {
      ...this.dragOf(start, (right, down) => this.camera.look(right, down)),
      end,
      cancel: end,
    };
  }

  zoom({ deltaY, deltaMode, ctrlKey }: WheelEvent, { x, y }: Point): void {
    const pixels = deltaY * (deltaMode === 0 ? 1 : PIXELS_PER_LINE) * (ctrlKey ? PINCH_GAIN : 1);
    const limited = Math.sign(pixels) * Math.min(Math.abs(pixels), MAX_WHEEL_PIXELS);
    this.camera.zoom(Math.exp(limited * ZOOM_PER_PIXEL), this.lens.rayThrough(x, y));
  }

  /** One of two fingers has moved, while the other stood at `other`. */
  pinch(from: Point, to: Point, other: Point): void {
    const factor = Math.max(1, pixelsBetween(from, other)) / Math.max(1, pixelsBetween(to, other));
    this.camera.pan((to.x - from.x) / 2, (to.y - from.y) / 2, this.lens);
    this.camera.zoom(factor, this.lens.rayThrough((to.x + other.x) / 2, (to.y + other.y) / 2));
  }

  private dragOf(start: Point, turn: (right: number, down: number) => void): Drag {
    let last = start;
    return {
      move: (point, { shiftKey }) => {
        const [right, down] = [point.x - last.x, point.y - last.y];
        last = point;
        const isFlying = [...(this.flying ?? [])].some((code) => code in FLY_KEYS);
        if (shiftKey && !isFlying) this.camera.pan(right, down, this.lens);
        else turn(right, down);
      },
    };
  }
}
