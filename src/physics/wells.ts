/** Gravity wells, and a grid to find those that reach a point. */
import type { Entity } from '../ecs';
import type { vec3 } from '../math/vector';

/** A point that pulls, as it stands at one instant. */
export interface Well {
  entity: Entity;
  position: vec3;
  /** The position again, as the loop over all bodies reads it faster from these. */
  x: number;
  y: number;
  z: number;
  strength: number;
  rangeSquared: number;
  /** Within its core, a well pulls as a ball of even density does. */
  coreCubed: number;
}

/** A well's acceleration at some squared distance, divided by that distance. */
export function pullPerMetre({ strength, rangeSquared, coreCubed }: Well, squared: number): number {
  if (!(squared > 0 && squared <= rangeSquared)) return 0;
  return strength / Math.max(squared * Math.sqrt(squared), coreCubed);
}

/** Finer cells would take longer to fill than they save. */
const CELLS_PER_WELL = 32;
const BODIES_PER_CELL = 4;

/** Makes sure that rounding leaves no point that is in a well's range outside its cells. */
const PADDING = 1 + 1e-9;

/**
 * A uniform grid over the wells that have an `actionRadius`, so that a body need ask only those that
 * may reach it. The outermost cells go on for ever, and a well with no limit is in every cell.
 */
export class WellGrid {
  /** The wells of cell `i`, in their given order, are `members` from `starts[i]` up to `starts[i + 1]`. */
  starts = new Int32Array(0);
  readonly members: Well[] = [];

  /** The number of cells along each axis. */
  private side = 1;
  /** The grid is a cube, with its low corner here. */
  private lowX = NaN;
  private lowY = NaN;
  private lowZ = NaN;
  private cellsPerMetre = NaN;

  /** A counting sort of the wells by cell. */
  fill(wells: readonly Well[], bodyCount: number): void {
    this.fitTo(
      wells.filter(({ rangeSquared }) => rangeSquared < Infinity),
      bodyCount,
    );
    const cellCount = this.side * this.side * this.side;
    if (this.starts.length <= cellCount) this.starts = new Int32Array(cellCount + 1);
    const { starts, members } = this;

    starts.fill(0);
    for (const well of wells) this.forEachCell(well, (cell) => starts[cell]++);
    for (let cell = 1; cell <= cellCount; cell++) starts[cell] += starts[cell - 1];
    while (members.length < starts[cellCount]) members.push(wells[0]);
    for (const well of wells.toReversed()) {
      this.forEachCell(well, (cell) => (members[--starts[cell]] = well));
    }
  }

  cellOf(x: number, y: number, z: number): number {
    const { side } = this;
    if (side === 1) return 0;
    const row = this.placeOf(x - this.lowX) * side + this.placeOf(y - this.lowY);
    return row * side + this.placeOf(z - this.lowZ);
  }

  private fitTo(limited: readonly Well[], bodyCount: number): void {
    const most = Math.min(CELLS_PER_WELL * (limited.length - 1), bodyCount / BODIES_PER_CELL);
    let side = 1;
    while ((side + 1) * (side + 1) * (side + 1) <= most) side++;

    const low = [Infinity, Infinity, Infinity];
    const high = [-Infinity, -Infinity, -Infinity];
    for (const { position, rangeSquared } of limited) {
      for (let axis = 0; axis < 3; axis++) {
        low[axis] = Math.min(low[axis], position[axis] - Math.sqrt(rangeSquared));
        high[axis] = Math.max(high[axis], position[axis] + Math.sqrt(rangeSquared));
      }
    }
    this.side = side;
    [this.lowX, this.lowY, this.lowZ] = low;
    this.cellsPerMetre = side / Math.max(high[0] - low[0], high[1] - low[1], high[2] - low[2]);
  }

  private forEachCell({ x, y, z, rangeSquared }: Well, visit: (cell: number) => void): void {
    const { side } = this;
    const range = PADDING * Math.sqrt(rangeSquared);
    const lastI = this.placeOf(x + range - this.lowX);
    const firstJ = this.placeOf(y - range - this.lowY);
    const lastJ = this.placeOf(y + range - this.lowY);
    const firstK = this.placeOf(z - range - this.lowZ);
    const lastK = this.placeOf(z + range - this.lowZ);
    for (let i = this.placeOf(x - range - this.lowX); i <= lastI; i++) {
      for (let j = firstJ; j <= lastJ; j++) {
        for (let k = firstK; k <= lastK; k++) visit((i * side + j) * side + k);
      }
    }
  }

  /** Along one axis, the cell at some distance from the low corner. A NaN gives 0. */
  private placeOf(metres: number): number {
    return Math.max(0, Math.min(metres * this.cellsPerMetre, this.side - 1)) | 0;
  }
}
