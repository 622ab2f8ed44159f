import { untransformPoint } from '../../math/pose';
import { vec3, type ReadonlyVec3 } from '../../math/vector';
import type { Camera } from '../../render/camera/camera';

/** Lines are cut off this many metres in front of the camera. */
const NEAR = 0.1;

const start = vec3.create();
const end = vec3.create();

/** Draws points and lines of the world on a flat canvas, as the camera sees them. */
export class WorldPen {
  readonly canvas = document.createElement('canvas');

  private readonly context = this.canvas.getContext('2d')!;
  private focalLength = 1;

  constructor(readonly camera: Camera) {}

  /** Starts a picture, whose size is in CSS pixels. */
  clear(width: number, height: number): void {
    // Setting the size also wipes the canvas.
    this.canvas.width = width * devicePixelRatio;
    this.canvas.height = height * devicePixelRatio;
    this.context.scale(devicePixelRatio, devicePixelRatio);
    this.context.translate(width / 2, height / 2);
    this.focalLength = this.camera.pixelsPerMetre(1);
  }

  /** What `draw` traces is stroked in one go. */
  stroke(color: string, draw: () => void): void {
    this.context.beginPath();
    draw();
    this.context.strokeStyle = color;
    this.context.stroke();
  }

  line(from: ReadonlyVec3, to: ReadonlyVec3): void {
    untransformPoint(start, from, this.camera);
    untransformPoint(end, to, this.camera);
    if (start[0] < NEAR && end[0] < NEAR) return;

    const cut = (NEAR - start[0]) / (end[0] - start[0]);
    if (start[0] < NEAR) vec3.lerp(start, start, end, cut);
    else if (end[0] < NEAR) vec3.lerp(end, start, end, cut);
    this.context.moveTo(...this.onScreen(start));
    this.context.lineTo(...this.onScreen(end));
  }

  /** A square that is `pixels` wide at any distance. */
  mark(point: ReadonlyVec3, pixels: number): void {
    if (untransformPoint(start, point, this.camera)[0] < NEAR) return;
    const [x, y] = this.onScreen(start);
    this.context.rect(x - pixels / 2, y - pixels / 2, pixels, pixels);
  }

  /** The camera's axes are a ship's: ahead, up and right. */
  private onScreen([ahead, up, right]: vec3): [number, number] {
    return [(this.focalLength * right) / ahead, (-this.focalLength * up) / ahead];
  }
}
