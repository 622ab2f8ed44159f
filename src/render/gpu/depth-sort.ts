/** Puts the rows of several draws into one order, back to front. It needs no pixi. */
import { clamp } from '../../math/scalar';
import { Rows } from './rows';

/** Gives the metres from the camera to the row that starts at `start` in `data`. */
type DistanceOf = (data: Float32Array, start: number) => number;

/** A copy of one draw's rows, the farthest first. */
export class SortedRows {
  readonly rows: Rows;
  /** Of each row, once sorted. */
  distances = new Float64Array(0);

  private unsorted = new Float64Array(0);
  private readonly order: number[] = [];

  constructor(
    readonly source: Rows,
    private readonly distanceOf: DistanceOf,
    /** Light that is only added comes out the same in any order. */
    readonly isAdditive: boolean,
  ) {
    this.rows = new Rows(source.layout);
  }

  /** Takes the rows as they come. */
  copy(): void {
    const { data, count, stride } = this.source;
    this.resize().set(data.subarray(0, count * stride));
  }

  sort(): void {
    const { data, count, stride } = this.source;
    if (this.distances.length < count) {
      this.distances = new Float64Array(2 * count);
      this.unsorted = new Float64Array(2 * count);
    }
    const { order, unsorted, distances } = this;
    for (let row = 0; row < count; row++) {
      unsorted[row] = clamp(this.distanceOf(data, row * stride), 0, Number.MAX_SAFE_INTEGER) || 0;
    }

    // The last frame's order is nearly right, which makes the sort quick.
    if (order.length !== count) {
      order.length = count;
      for (let row = 0; row < count; row++) order[row] = row;
    }
    order.sort((a, b) => unsorted[b] - unsorted[a] || a - b);

    const sorted = this.resize();
    for (let row = 0; row < count; row++) {
      const from = order[row] * stride;
      for (let part = 0; part < stride; part++) sorted[row * stride + part] = data[from + part];
      distances[row] = unsorted[order[row]];
    }
  }

  private resize(): Float32Array {
    const { rows, source } = this;
    rows.clear();
    const data = rows.reserve(source.count);
    rows.count = source.count;
    return data;
  }
}

/** Rows of one of the lists that follow each other, and so are one draw call. */
export interface Run {
  readonly list: number;
  readonly first: number;
  readonly count: number;
}

/** The most draw calls that sorting may add. */
export const MAX_EXTRA_RUNS = 256;

/** Past that, rows within this share of each other's distance may swap. It doubles until they fit. */
const FIRST_TOLERANCE = 1 / 256;

/** Brings the lists up to date, and gives the draw calls in order. Ties go to the earlier list. */
export function sortBackToFront(lists: readonly SortedRows[]): Run[] {
  if (lists.every(({ source, isAdditive }) => isAdditive || source.count === 0)) {
    for (const list of lists) list.copy();
    return lists.map(({ rows }, list) => ({ list, first: 0, count: rows.count }));
  }

  for (const list of lists) list.sort();
  for (let tolerance = 0; ; tolerance = 2 * tolerance || FIRST_TOLERANCE) {
    const runs = merge(lists, tolerance);
    if (runs) return runs;
  }
}

/** The distance of a list that has no rows left. */
const SPENT = -1;

/** Gives `undefined` if it takes too many runs. */
function merge(lists: readonly SortedRows[], tolerance: number): Run[] | undefined {
  const runs: Run[] = [];
  const taken = lists.map(() => 0);
  const heads = lists.map(({ rows, distances }) => (rows.count > 0 ? distances[0] : SPENT));

  while (runs.length <= MAX_EXTRA_RUNS + lists.length) {
    const list = heads.indexOf(Math.max(...heads));
    if (heads[list] === SPENT) return runs;

    const { rows, distances, isAdditive } = lists[list];
    let limit = SPENT;
    for (let other = 0; other < lists.length; other++) {
      const isRival = other !== list && !(isAdditive && lists[other].isAdditive);
      if (isRival) limit = Math.max(limit, heads[other]);
    }
    // The added metre lets a wide enough tolerance take in every row, even those at 0.
    limit = Math.min(limit, (heads[list] + 1) / (1 + tolerance) - 1);

    const first = taken[list];
    do taken[list]++;
    while (taken[list] < rows.count && distances[taken[list]] > limit);
    heads[list] = taken[list] < rows.count ? distances[taken[list]] : SPENT;
    runs.push({ list, first, count: taken[list] - first });
  }
  return undefined;
}
