import type { IdList } from '../id-list';
import { SLICE } from './job';
import type { Job } from './job';
import { BOX, CHILD, END, HIGH, HIGH_RATE, LINKS, LOW_RATE } from './sphere-tree';
import type { SphereTree } from './sphere-tree';
import { NEWBORN, Trace } from './spheres';

const trace = new Trace();

/** Adds to `pairs` every two rows whose spheres touch between age 0 and `lifetime`. */
export function* findPairs(tree: SphereTree, lifetime: number, pairs: IdList): Job {
  tree.unfinished.pushPair(0, 0);
  while (tree.unfinished.length > 0) {
    compareSomeNodes(tree, lifetime, pairs);
    yield;
  }
}

function compareSomeNodes(tree: SphereTree, lifetime: number, pairs: IdList): void {
  const { unfinished } = tree;
  const links = tree.links.items;
  for (let work = 0; work < SLICE / 2 && unfinished.length > 0; work++) {
    const b = unfinished.pop();
    const a = unfinished.pop();
    if (a !== b && stayApart(tree.boxes, a, b, lifetime)) continue;

    const childOfA = links[LINKS * a + CHILD];
    const childOfB = links[LINKS * b + CHILD];
    if (childOfA === 0 && childOfB === 0) {
      compareLeaves(tree, a, b, lifetime, pairs);
    } else if (a === b) {
      unfinished.pushPair(childOfA, childOfA + 1);
      unfinished.pushPair(childOfA + 1, childOfA + 1);
      unfinished.pushPair(childOfA, childOfA);
    } else if (sizeOf(links, a) > sizeOf(links, b)) {
      unfinished.pushPair(childOfA, b);
      unfinished.pushPair(childOfA + 1, b);
    } else {
      unfinished.pushPair(a, childOfB);
      unfinished.pushPair(a, childOfB + 1);
    }
  }
}

/** A leaf is smaller than any other node, so the larger of two that are not both leaves has children. */
function sizeOf(links: Int32Array, node: number): number {
  return links[LINKS * node + END] - links[LINKS * node];
}

function stayApart(boxes: Float64Array, a: number, b: number, lifetime: number): boolean {
  for (let axis = 0; axis < 3; axis++) {
    const atA = BOX * a + axis;
    const atB = BOX * b + axis;
    if (staysBelow(boxes, atA, atB, lifetime) || staysBelow(boxes, atB, atA, lifetime)) return true;
  }
  return false;
}

function staysBelow(boxes: Float64Array, lower: number, upper: number, lifetime: number): boolean {
  const gap = boxes[upper] - boxes[lower + HIGH];
  return gap > 0 && gap + (boxes[upper + LOW_RATE] - boxes[lower + HIGH_RATE]) * lifetime > 0;
}

function compareLeaves(
  tree: SphereTree,
  a: number,
  b: number,
  lifetime: number,
  pairs: IdList,
): void {
  const links = tree.links.items;
  const rows = tree.rows.items;
  for (let one = links[LINKS * a]; one < links[LINKS * a + END]; one++) {
    trace.follow(tree.spheres, rows[one], NEWBORN, lifetime);
    if (a !== b && !tree.crossesBox(trace, b)) continue;
    for (let two = a === b ? one + 1 : links[LINKS * b]; two < links[LINKS * b + END]; two++) {
      if (trace.touches(tree.spheres, rows[two], NEWBORN)) pairs.pushPair(rows[one], rows[two]);
    }
  }
}
