/** Tells which few of a hull's points can be the furthest along a direction. */
import { vec3, type ReadonlyVec3 } from '../../math/vector';

/** The cube has a cell or more for each point, and at most this many along a side. */
const MAX_SIDE = 32;
/** A point is ruled out only by a lead of this share of the hull's size, which rounding cannot undo. */
const LEAD = 1e-9;

/** A cube map of directions. A cell's points are picked when it is first asked for, from a coarser map's. */
export class SupportMap {
  private readonly cells: (Float64Array | undefined)[];
  private readonly coarser: SupportMap | undefined;
  private readonly lead: number;

  constructor(
    private readonly points: Float64Array,
    private readonly side = sideFor(points.length / 3),
  ) {
    this.cells = Array.from({ length: 6 * side * side });
    this.coarser = side > 2 ? new SupportMap(points, side / 2) : undefined;
    this.lead = this.coarser?.lead ?? LEAD * points.reduce((a, b) => Math.max(a, Math.abs(b)), 0);
  }

  /** Some of the points, in their order. All that are furthest along the direction are among them. */
  pointsTowards(direction: ReadonlyVec3): Float64Array {
    const { side } = this;
    let axis = Math.abs(direction[1]) > Math.abs(direction[0]) ? 1 : 0;
    if (Math.abs(direction[2]) > Math.abs(direction[axis])) axis = 2;
    const length = Math.abs(direction[axis]);
    if (!(length > 0 && length < Infinity)) return this.points;

    const face = direction[axis] > 0 ? axis : axis + 3;
    const row = Math.min(((1 + direction[(axis + 1) % 3] / length) * side) >> 1, side - 1);
    const column = Math.min(((1 + direction[(axis + 2) % 3] / length) * side) >> 1, side - 1);
    return (this.cells[(face * side + row) * side + column] ??= this.pick(face, row, column));
  }

  /** A point that another is ahead of at all four corners of a cell is behind throughout it. */
  private pick(face: number, row: number, column: number): Float64Array {
    const middle = this.directionAt(face, row + 1 / 2, column + 1 / 2);
    const points = this.coarser?.pointsTowards(middle) ?? this.points;
    const corners = [0, 1, 2, 3].map((corner) =>
      this.directionAt(face, row + (corner >> 1), column + (corner & 1)),
    );
    const leaders = [middle, ...corners].map((direction) => furthestOf(points, direction));

    const kept: number[] = [];
    for (let at = 0; at < points.length; at += 3) {
      if (!this.isBehind(points, at, leaders, corners))
        kept.push(points[at], points[at + 1], points[at + 2]);
    }
    return Float64Array.from(kept);
  }

  private isBehind(points: Float64Array, at: number, leaders: number[], corners: vec3[]): boolean {
    for (const leader of leaders) {
      let least = Infinity;
      for (const corner of corners)
        least = Math.min(least, reachOf(points, 3 * leader, corner) - reachOf(points, at, corner));
      if (least > this.lead) return true;
    }
    return false;
  }

  private directionAt(face: number, row: number, column: number): vec3 {
    const direction = vec3.create();
    direction[face % 3] = face < 3 ? 1 : -1;
    direction[(face + 1) % 3] = (2 * row) / this.side - 1;
    direction[(face + 2) % 3] = (2 * column) / this.side - 1;
    return direction;
  }
}

/** The number of the first point that lies furthest along a direction. */
export function furthestOf(points: Float64Array, direction: ReadonlyVec3): number {
  const x = direction[0];
  const y = direction[1];
  const z = direction[2];
  let furthest = 0;
  let most = -Infinity;
  for (let i = 0; i < points.length; i += 3) {
    const along = points[i] * x + points[i + 1] * y + points[i + 2] * z;
    if (along <= most) continue;
    most = along;
    furthest = i;
  }
  return furthest / 3;
}

function reachOf(points: Float64Array, at: number, direction: ReadonlyVec3): number {
  return points[at] * direction[0] + points[at + 1] * direction[1] + points[at + 2] * direction[2];
}

function sideFor(count: number): number {
  let side = 2;
  while (6 * side * side < count && side < MAX_SIDE) side *= 2;
  return side;
}
