/** Darkens corners by how much of the sky the model hides from them. */
import { Random } from '../../../src/math/random';
import { lerp } from '../../../src/math/scalar';
import { vec3 } from '../../../src/math/vector';
import { boundsOf, mapCorners, pointsOf, repeat } from './shape';
import type { Corner, Point, Shape } from './shape';

/** Cells along the model's longest side. */
const GRID_SIZE = 160;
const RAY_COUNT = 48;
/** In cells. Rays start clear of the cells that their own face fills. */
const RAY_START = 2;
const RAY_LENGTH = 28;
const DARKEST_SHADE = 0.15;

export function withOcclusion(shape: Shape): Shape {
  const grid = new SolidGrid(shape);
  const random = new Random(1);
  const scatter = repeat(RAY_COUNT, () => [random.direction(vec3.create())]);

  function openShare({ position, normal }: Corner): number {
    const start = vec3.scaleAndAdd(vec3.create(), position, normal, RAY_START * grid.cellSize);
    // A normal plus a random unit vector leans towards the normal just as diffuse light does.
    const rays = scatter.map((offset) => vec3.add(vec3.create(), normal, offset));
    return rays.filter((ray) => !grid.blocks(start, vec3.normalize(ray, ray))).length / RAY_COUNT;
  }

  return mapCorners(shape, (corner) => ({
    shade: corner.shade * lerp(DARKEST_SHADE, 1, openShare(corner)),
  }));
}

/** Which cells of space a model's surface passes through. */
class SolidGrid {
  readonly cellSize: number;
  private readonly filled = new Set<number>();

  constructor(shape: Shape) {
    const { min, max } = boundsOf(shape);
    this.cellSize = Math.max(...vec3.subtract(max, max, min)) / GRID_SIZE;
    for (const points of shape.map(pointsOf)) {
      for (let last = 2; last < points.length; last++) {
        this.fillTriangle(points[0], points[last - 1], points[last]);
      }
    }
  }

  blocks(start: Point, direction: Point): boolean {
    const point = vec3.clone(start);
    for (let step = 0; step < RAY_LENGTH; step++) {
      vec3.scaleAndAdd(point, point, direction, this.cellSize);
      if (this.filled.has(this.cellAt(point))) return true;
    }
    return false;
  }

  private fillTriangle(apex: Point, left: Point, right: Point): void {
    this.walk(left, right, (base) => {
      this.walk(apex, base, (point) => this.filled.add(this.cellAt(point)));
    });
  }

  private walk(from: Point, to: Point, visit: (point: Point) => void): void {
    const steps = Math.ceil((2 * vec3.distance(from, to)) / this.cellSize);
    for (let step = 0; step <= steps; step++) {
      visit(vec3.lerp(vec3.create(), from, to, step / steps));
    }
  }

  private cellAt(point: Point): number {
    const along = (axis: number): number => Math.round(point[axis] / this.cellSize);
    const stride = 2 * GRID_SIZE;
    return (along(0) * stride + along(1)) * stride + along(2);
  }
}
