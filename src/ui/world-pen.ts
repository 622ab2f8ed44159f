import { untransformPoint } from '../math/pose';
import { rotate, rotationBetween } from '../math/rotation';
import { NOSE, quat, RIGHT, UP, vec3, type ReadonlyVec3 } from '../math/vector';
import type { Lens } from '../render/camera/lens';

/** Lines are cut off this many metres in front of the camera. */
const NEAR = 0.01;
const CIRCLE_STEPS = 48;

const start = vec3.create();
const end = vec3.create();
const cut = vec3.create();

/** Draws points and lines of the world on a flat canvas, as the camera sees them. */
export class WorldPen {
  readonly canvas = document.createElement('canvas');
  /** In CSS pixels from the top left. */
  readonly context = this.canvas.getContext('2d')!;

  private focalLength = 1;
  /** The normals of the planes that bound the view, in the camera's axes: ahead, up and right. */
  private bounds: ReadonlyVec3[] = [];

  constructor(readonly camera: Lens) {}

  /** Starts a picture, whose size is in CSS pixels. */
  clear(width: number, height: number): void {
    const { canvas } = this;
    const size = [width, height].map((pixels) => Math.round(pixels * devicePixelRatio));
    if (canvas.width !== size[0] || canvas.height !== size[1]) [canvas.width, canvas.height] = size;
    this.context.reset();
    this.context.scale(devicePixelRatio, devicePixelRatio);
    this.focalLength = this.camera.pixelsPerMetre(1);
    const [across, up] = [width, height].map((pixels) => pixels / 2 / this.focalLength);
    this.bounds = [NOSE, [up, 1, 0], [up, -1, 0], [across, 0, 1], [across, 0, -1]];
  }

  /** What `draw` traces is stroked in one go. */
  stroke(color: string, draw: () => void, width = 1): void {
    this.context.beginPath();
    draw();
    this.context.strokeStyle = color;
    this.context.lineWidth = width;
    this.context.stroke();
  }

  /** It is cut to the view here, as a canvas has too few digits for an end that is far outside. */
  line(from: ReadonlyVec3, to: ReadonlyVec3): void {
    untransformPoint(start, from, this.camera);
    untransformPoint(end, to, this.camera);
    let [first, last] = [0, 1];
    for (const normal of this.bounds) {
      const margin = normal === NOSE ? NEAR : 0;
      const [a, b] = [vec3.dot(start, normal) - margin, vec3.dot(end, normal) - margin];
      if (a < 0 && b < 0) return;
      if (a < 0) first = Math.max(first, a / (a - b));
      if (b < 0) last = Math.min(last, a / (a - b));
    }
    if (first > last) return;
    this.context.moveTo(...this.onScreen(vec3.lerp(cut, start, end, first)));
    this.context.lineTo(...this.onScreen(vec3.lerp(cut, start, end, last)));
  }

  path(points: readonly ReadonlyVec3[]): void {
    for (let index = 1; index < points.length; index++) this.line(points[index - 1], points[index]);
  }

  /** `normal` is a unit vector. */
  circle(center: ReadonlyVec3, normal: ReadonlyVec3, radius: number): void {
    const facing = rotationBetween(quat.create(), NOSE, normal);
    const [across, along] = [UP, RIGHT].map((axis) => rotate(vec3.create(), axis, facing));
    const points = Array.from({ length: CIRCLE_STEPS + 1 }, (_, step) => {
      const angle = (2 * Math.PI * step) / CIRCLE_STEPS;
      const point = vec3.scaleAndAdd(vec3.create(), center, across, radius * Math.cos(angle));
      return vec3.scaleAndAdd(point, point, along, radius * Math.sin(angle));
    });
    this.path(points);
  }

  /** Its outline: the circle where lines from the camera graze it. */
  sphere(center: ReadonlyVec3, radius: number): void {
    const toCamera = vec3.subtract(vec3.create(), this.camera.position, center);
    const sine = radius / vec3.length(toCamera);
    if (sine >= 1) return;
    const middle = vec3.scaleAndAdd(vec3.create(), center, toCamera, sine * sine);
    this.circle(middle, vec3.normalize(toCamera, toCamera), radius * Math.sqrt(1 - sine * sine));
  }

  /** A square that is `pixels` wide at any distance. */
  mark(point: ReadonlyVec3, pixels: number): void {
    if (untransformPoint(start, point, this.camera)[0] < NEAR) return;
    const [x, y] = this.onScreen(start);
    this.context.rect(x - pixels / 2, y - pixels / 2, pixels, pixels);
  }

  private onScreen([ahead, up, right]: vec3): [number, number] {
    const { width, height } = this.camera;
    const scale = this.focalLength / ahead;
    return [width / 2 + scale * right, height / 2 - scale * up];
  }
}
