import { IdList } from '../id-list';
import { ROW } from './spheres';
import type { Trace } from './spheres';

/** A node's box: its low and high corners at age 0, then the velocity of each. */
export const BOX = 12;
export const HIGH = 3;
export const LOW_RATE = 6;
export const HIGH_RATE = 9;

/** A node's links: its run of `rows`, and its first child, or 0. The second child is the next node. */
export const LINKS = 3;
export const END = 1;
export const CHILD = 2;

const pending = new IdList();

/**
 * A tree of boxes round moving spheres. The walls of each box move with the fastest sphere in it, so
 * the tree stays true as time passes, and a velocity that neighbours share costs nothing.
 */
export class SphereTree {
  spheres = new Float64Array(0);
  /** The rows of `spheres` that are in the tree, leaf by leaf. */
  readonly rows = new IdList();
  readonly links = new IdList();
  boxes = new Float64Array(0);
  /** The nodes that a job on this tree has yet to handle. */
  readonly unfinished = new IdList();
  /** Of the spheres, in seconds, at the start of the tick. */
  age = 0;

  /** Empties the tree, and makes room for this many rows. */
  reset(rowCount: number): void {
    this.rows.length = 0;
    this.links.length = 0;
    this.age = 0;
    if (this.spheres.length < ROW * rowCount) {
      this.spheres = new Float64Array(ROW * (rowCount + (rowCount >> 4) + 64));
    }
  }

  /** Adds to `found` the rows whose spheres the trace touches. */
  findAlong(trace: Trace, found: IdList): void {
    if (this.rows.length === 0) return;

    const links = this.links.items;
    const rows = this.rows.items;
    pending.push(0);
    while (pending.length > 0) {
      const node = pending.pop();
      if (!this.crossesBox(trace, node)) continue;

      const child = links[LINKS * node + CHILD];
      if (child !== 0) {
        pending.pushPair(child + 1, child);
        continue;
      }
      for (let index = links[LINKS * node]; index < links[LINKS * node + END]; index++) {
        if (trace.touches(this.spheres, rows[index], this)) found.push(rows[index]);
      }
    }
  }

  /** Clips the trace against each of the six moving walls, and sees whether anything is left. */
  crossesBox({ from, travel, radius, start, seconds }: Trace, node: number): boolean {
    const { boxes } = this;
    const age = this.age + start;
    let enter = 0;
    let leave = 1;
    for (let axis = 0; axis < 3; axis++) {
      const at = BOX * node + axis;

      // How far inside each wall the ball is, at the start and at the end of the trace.
      const lowFirst = from[axis] + radius - (boxes[at] + boxes[at + LOW_RATE] * age);
      const lowLast = lowFirst + travel[axis] - boxes[at + LOW_RATE] * seconds;
      if (lowFirst < 0 && lowLast < 0) return false;
      const highFirst = boxes[at + HIGH] + boxes[at + HIGH_RATE] * age - from[axis] + radius;
      const highLast = highFirst - travel[axis] + boxes[at + HIGH_RATE] * seconds;
      if (highFirst < 0 && highLast < 0) return false;

      if (lowFirst < 0) enter = Math.max(enter, lowFirst / (lowFirst - lowLast));
      else if (lowLast < 0) leave = Math.min(leave, lowFirst / (lowFirst - lowLast));
      if (highFirst < 0) enter = Math.max(enter, highFirst / (highFirst - highLast));
      else if (highLast < 0) leave = Math.min(leave, highFirst / (highFirst - highLast));
    }
    return enter <= leave;
  }
}
