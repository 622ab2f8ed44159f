import type { ReadonlyVec3 } from '../../math/vector';

interface Sphere {
  readonly position: ReadonlyVec3;
  readonly rangeSquared: number;
}

/** Finer cells would take longer to fill than they save. */
const CELLS_PER_SPHERE = 32;
const POINTS_PER_CELL = 4;

/** Makes sure that rounding leaves no point of a sphere outside its cells. */
const PADDING = 1 + 1e-9;

/** A uniform grid over some spheres, to find those that may hold each of very many points. */
export class SphereGrid {
  /** The outermost go on for ever. */
  private readonly cells: number[][] = [];
  /** The number of cells along each axis. */
  private side = 1;
  private readonly low = new Float64Array(3);
  private readonly cellsPerMetre = new Float64Array(3);

  /** `pointCount` is about how many points will be looked up. */
  fill(spheres: readonly Sphere[], pointCount: number): void {
    this.fitTo(spheres, pointCount);
    for (let index = 0; index < this.side * this.side * this.side; index++) {
      const cell = (this.cells[index] ??= []);
      // Setting the length would throw the array's memory away.
      while (cell.length > 0) cell.pop();
    }
    spheres.forEach((sphere, index) => this.add(sphere, index));
  }

  /** Gives their indices, in order. */
  spheresAt(x: number, y: number, z: number): readonly number[] {
    const { cells, side } = this;
    return cells[(this.placeOf(x, 0) * side + this.placeOf(y, 1)) * side + this.placeOf(z, 2)];
  }

  private fitTo(spheres: readonly Sphere[], pointCount: number): void {
    const most = Math.min(CELLS_PER_SPHERE * spheres.length, pointCount / POINTS_PER_CELL);
    let side = 1;
    while ((side + 1) * (side + 1) * (side + 1) <= most) side++;
    this.side = side;

    for (let axis = 0; axis < 3; axis++) {
      let low = Infinity;
      let high = -Infinity;
      for (const { position, rangeSquared } of spheres) {
        low = Math.min(low, position[axis] - Math.sqrt(rangeSquared));
        high = Math.max(high, position[axis] + Math.sqrt(rangeSquared));
      }
      this.low[axis] = low;
      this.cellsPerMetre[axis] = side / (high - low);
    }
  }

  private add({ position, rangeSquared }: Sphere, index: number): void {
    const { cells, side } = this;
    const range = PADDING * Math.sqrt(rangeSquared);
    const lastX = this.placeOf(position[0] + range, 0);
    const firstY = this.placeOf(position[1] - range, 1);
    const lastY = this.placeOf(position[1] + range, 1);
    const firstZ = this.placeOf(position[2] - range, 2);
    const lastZ = this.placeOf(position[2] + range, 2);
    for (let x = this.placeOf(position[0] - range, 0); x <= lastX; x++) {
      for (let y = firstY; y <= lastY; y++) {
        for (let z = firstZ; z <= lastZ; z++) cells[(x * side + y) * side + z].push(index);
      }
    }
  }

  /** A NaN gives 0. */
  private placeOf(coordinate: number, axis: number): number {
    const cells = (coordinate - this.low[axis]) * this.cellsPerMetre[axis];
    return Math.max(0, Math.min(cells, this.side - 1)) | 0;
  }
}
