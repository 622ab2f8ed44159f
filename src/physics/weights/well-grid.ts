import { ID_MASK } from '../../ecs/entity';
import { vec3, type ReadonlyVec3 } from '../../math/vector';
import type { Well } from '../gravity';
import { IdList } from '../id-list';

/** Finer cells would take longer to fill than they save. */
const CELLS_PER_WELL = 32;
const BODIES_PER_CELL = 4;

/** Makes sure that rounding leaves no point that is in a well's range outside its cells. */
const PADDING = 1 + 1e-9;

/** A well as a row of numbers, which the loop over all bodies reads faster: its position, and then these. */
const STRENGTH = 3;
const RANGE_SQUARED = 4;
const CORE_CUBED = 5;
const WELL_ROW = 6;

const corner = vec3.create();

/**
 * A uniform grid over the wells that have an `actionRadius`, so that a body need ask only those that
 * may reach it. The outermost cells go on for ever, and a well with no limit is in every cell.
 */
export class WellGrid {
  wells: readonly Well[] = [];

  /** The wells of cell `i`, in their given order, are the rows from `starts[i]` up to `starts[i + 1]`. */
  private starts = new Int32Array(0);
  private rows = new Float64Array(0);

  /** Each cell that a well reaches, and then that well's number. */
  private readonly reached = new IdList();
  /** The number of cells along each axis. */
  private side = 1;
  /** The grid is a cube, with its low corner here. */
  private readonly low = vec3.create();
  private cellsPerMetre = NaN;

  /** Gives false, and stays as it is, if the wells are those that it has. */
  update(wells: readonly Well[], bodyCount: number): boolean {
    const last = this.wells;
    this.wells = wells;
    if (wells.length === last.length && wells.every((well, index) => isSame(well, last[index])))
      return false;

    this.fitTo(wells, bodyCount);
    this.reached.length = 0;
    wells.forEach((well, index) => this.listCells(well, index));
    this.sortByCell(wells);
    return true;
  }

  /** The sum of the wells' pulls, with `pullPerMetre` written out. */
  pullAt(out: vec3, point: ReadonlyVec3): void {
    const { starts, rows } = this;
    const pointX = point[0];
    const pointY = point[1];
    const pointZ = point[2];
    const cell = this.cellOf(point);
    const end = starts[cell + 1];

    let pullX = 0;
    let pullY = 0;
    let pullZ = 0;
    for (let row = starts[cell]; row < end; row++) {
      const at = WELL_ROW * (row & ID_MASK);
      const x = rows[at] - pointX;
      const y = rows[at + 1] - pointY;
      const z = rows[at + 2] - pointZ;
      const squared = x * x + y * y + z * z;
      if (!(squared <= rows[at + RANGE_SQUARED])) continue;
      const cubed = Math.max(squared * Math.sqrt(squared), rows[at + CORE_CUBED]);
      const factor = rows[at + STRENGTH] / cubed;
      pullX += x * factor;
      pullY += y * factor;
      pullZ += z * factor;
    }
    out[0] = pullX;
    out[1] = pullY;
    out[2] = pullZ;
  }

  /** True only if no well reaches into a box, which is given by its centre and half widths. */
  isClear(center: ReadonlyVec3, reach: ReadonlyVec3): boolean {
    const { side } = this;
    const first = this.cellOf(vec3.subtract(corner, center, reach));
    const last = this.cellOf(vec3.add(corner, center, reach));
    if (first === last) return this.isClearIn(first, center, reach);
    const areAdjacent = last - first === 1 || last - first === side || last - first === side * side;
    return (
      areAdjacent && this.isClearIn(first, center, reach) && this.isClearIn(last, center, reach)
    );
  }

  private isClearIn(cell: number, center: ReadonlyVec3, reach: ReadonlyVec3): boolean {
    const { rows, starts } = this;
    for (let at = WELL_ROW * starts[cell]; at < WELL_ROW * starts[cell + 1]; at += WELL_ROW) {
      let squared = 0;
      for (let axis = 0; axis < 3; axis++) {
        const gap = Math.max(0, Math.abs(rows[at + axis] - center[axis]) - reach[axis]);
        squared += gap * gap;
      }
      if (!(squared > PADDING * rows[at + RANGE_SQUARED])) return false;
    }
    return true;
  }

  private fitTo(wells: readonly Well[], bodyCount: number): void {
    const low = vec3.set(this.low, Infinity, Infinity, Infinity);
    const high = vec3.negate(corner, low);
    let limited = 0;
    for (const { position, rangeSquared } of wells) {
      if (rangeSquared === Infinity) continue;
      const range = Math.sqrt(rangeSquared);
      limited++;
      for (let axis = 0; axis < 3; axis++) {
        low[axis] = Math.min(low[axis], position[axis] - range);
        high[axis] = Math.max(high[axis], position[axis] + range);
      }
    }

    const most = Math.min(CELLS_PER_WELL * (limited - 1), bodyCount / BODIES_PER_CELL);
    let side = 1;
    while ((side + 1) * (side + 1) * (side + 1) <= most) side++;
    this.side = side;
    this.cellsPerMetre = side / Math.max(high[0] - low[0], high[1] - low[1], high[2] - low[2]);
  }

  private listCells({ position, rangeSquared }: Well, index: number): void {
    const { side } = this;
    const range = PADDING * Math.sqrt(rangeSquared);
    const x = position[0];
    const y = position[1];
    const z = position[2];
    const lastI = this.placeOf(x + range, 0);
    const firstJ = this.placeOf(y - range, 1);
    const lastJ = this.placeOf(y + range, 1);
    const firstK = this.placeOf(z - range, 2);
    const lastK = this.placeOf(z + range, 2);
    for (let i = this.placeOf(x - range, 0); i <= lastI; i++) {
      for (let j = firstJ; j <= lastJ; j++) {
        for (let k = firstK; k <= lastK; k++)
          this.reached.pushPair((i * side + j) * side + k, index);
      }
    }
  }

  /** A counting sort. */
  private sortByCell(wells: readonly Well[]): void {
    const { items, length } = this.reached;
    const cellCount = this.side * this.side * this.side;
    if (this.starts.length <= cellCount) this.starts = new Int32Array(cellCount + 1);
    if (this.rows.length < (WELL_ROW * length) / 2) this.rows = new Float64Array(WELL_ROW * length);

    const { starts } = this;
    starts.fill(0);
    for (let i = 0; i < length; i += 2) starts[items[i]]++;
    for (let cell = 1; cell <= cellCount; cell++) starts[cell] += starts[cell - 1];
    for (let i = length - 2; i >= 0; i -= 2) this.writeRow(--starts[items[i]], wells[items[i + 1]]);
  }

  private writeRow(row: number, well: Well): void {
    const { rows } = this;
    const at = WELL_ROW * row;
    for (let axis = 0; axis < 3; axis++) rows[at + axis] = well.position[axis];
    rows[at + STRENGTH] = well.strength;
    rows[at + RANGE_SQUARED] = well.rangeSquared;
    rows[at + CORE_CUBED] = well.coreCubed;
  }

  private cellOf(point: ReadonlyVec3): number {
    const { side } = this;
    if (side === 1) return 0;
    let cell = 0;
    for (let axis = 0; axis < 3; axis++) cell = cell * side + this.placeOf(point[axis], axis);
    return cell;
  }

  /** Along one axis, the cell that has a coordinate. A NaN gives 0. */
  private placeOf(coordinate: number, axis: number): number {
    const place = (coordinate - this.low[axis]) * this.cellsPerMetre;
    return place > 0 ? (place < this.side ? place | 0 : this.side - 1) : 0;
  }
}

function isSame(one: Well, other: Well): boolean {
  return (
    one.strength === other.strength &&
    one.rangeSquared === other.rangeSquared &&
    vec3.exactEquals(one.position, other.position)
  );
}
