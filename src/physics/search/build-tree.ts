/** Sorts a tree's rows into nodes, and fits a box round each. */
import type { IdList } from '../id-list';
import { SLICE } from './job';
import type { Job } from './job';
import { BOX, CHILD, END, HIGH, HIGH_RATE, LINKS, LOW_RATE } from './sphere-tree';
import type { SphereTree } from './sphere-tree';
import { GROWTH, RADIUS, ROW, VELOCITY } from './spheres';

/** Testing this many spheres costs about as much as going a level deeper. */
const LEAF_SIZE = 6;
const SAMPLES = 8;

const least = new Float64Array(ROW);
const most = new Float64Array(ROW);

/** `lifetime` is how many seconds the tree will be in use. */
export function* buildTree(tree: SphereTree, lifetime: number): Job {
  const { links, unfinished } = tree;
  let work = 0;

  unfinished.push(addNode(links, 0, tree.rows.length));
  while (unfinished.length > 0) {
    const node = unfinished.pop();
    const first = links.items[LINKS * node];
    const end = links.items[LINKS * node + END];
    if (end - first <= LEAF_SIZE) continue;

    const middle = split(tree, first, end, lifetime);
    const child = addNode(links, first, middle);
    links.items[LINKS * node + CHILD] = child;
    unfinished.pushPair(addNode(links, middle, end), child);
    for (work += end - first; work > SLICE; work -= SLICE) yield;
  }

  const nodeCount = links.length / LINKS;
  if (tree.boxes.length < BOX * nodeCount) {
    tree.boxes = new Float64Array(BOX * (nodeCount + (nodeCount >> 4) + 16));
  }
  // Children come after their parents.
  for (let node = nodeCount - 1; node >= 0; node--) {
    fitBox(tree, node);
    if (node % (SLICE / 8) === 0) yield;
  }
}

/**
 * Fits the boxes round a row that was `before` and has been rewritten.
 * Gives false if the row is not under the node.
 */
export function refit(tree: SphereTree, row: number, before: Float64Array, node = 0): boolean {
  const { boxes, links, rows } = tree;
  for (let axis = 0; axis < 3; axis++) {
    const at = BOX * node + axis;
    if (before[axis] - before[RADIUS] < boxes[at]) return false;
    if (before[axis] + before[RADIUS] > boxes[at + HIGH]) return false;
  }

  const child = links.items[LINKS * node + CHILD];
  let isUnder =
    child !== 0 && (refit(tree, row, before, child) || refit(tree, row, before, child + 1));
  if (child === 0) {
    for (let index = links.items[LINKS * node]; index < links.items[LINKS * node + END]; index++) {
      isUnder ||= rows.items[index] === row;
    }
  }
  if (isUnder) fitBox(tree, node);
  return isUnder;
}

function addNode(links: IdList, first: number, end: number): number {
  links.pushPair(first, end);
  links.push(0);
  return links.length / LINKS - 1;
}

/**
 * Divides a run of rows in the middle of whatever varies most: a coordinate, the radius, or the
 * distance that a velocity covers. So huge and fast bodies get branches of their own.
 */
function split(tree: SphereTree, first: number, end: number, lifetime: number): number {
  measure(tree, first, end);
  let widest = 0;
  let greatestSpread = 0;
  for (let part = 0; part < ROW; part++) {
    const spread = (most[part] - least[part]) * (part < VELOCITY ? 1 : lifetime);
    if (spread <= greatestSpread) continue;
    greatestSpread = spread;
    widest = part;
  }

  const { spheres } = tree;
  const rows = tree.rows.items;
  const pivot = (least[widest] + most[widest]) / 2;
  let middle = first;
  for (let index = first; index < end; index++) {
    const row = rows[index];
    rows[index] = rows[middle];
    rows[middle] = row;
    middle += Number(spheres[ROW * row + widest] < pivot);
  }
  return middle === first || middle === end ? (first + end) >> 1 : middle;
}

/** Near the root it looks at every row, so as to miss no planet. Further down a sample will do. */
function measure({ spheres, rows }: SphereTree, first: number, end: number): void {
  const count = end - first;
  const stride = count > rows.length / 3 ? 1 : Math.ceil(count / SAMPLES);
  least.fill(Infinity);
  most.fill(-Infinity);
  for (let index = first; index < end; index += stride) widenTo(spheres, rows.items[index]);
}

function widenTo(spheres: Float64Array, row: number): void {
  for (let part = 0; part < ROW; part++) {
    least[part] = Math.min(least[part], spheres[ROW * row + part]);
    most[part] = Math.max(most[part], spheres[ROW * row + part]);
  }
}

function fitBox({ boxes, links, rows, spheres }: SphereTree, node: number): void {
  const child = links.items[LINKS * node + CHILD];
  for (let axis = 0; axis < 3; axis++) {
    let low = Infinity;
    let high = -Infinity;
    let lowRate = Infinity;
    let highRate = -Infinity;

    if (child !== 0) {
      const at = BOX * child + axis;
      low = Math.min(boxes[at], boxes[at + BOX]);
      high = Math.max(boxes[at + HIGH], boxes[at + BOX + HIGH]);
      lowRate = Math.min(boxes[at + LOW_RATE], boxes[at + BOX + LOW_RATE]);
      highRate = Math.max(boxes[at + HIGH_RATE], boxes[at + BOX + HIGH_RATE]);
    } else {
      for (
        let index = links.items[LINKS * node];
        index < links.items[LINKS * node + END];
        index++
      ) {
        const at = ROW * rows.items[index];
        low = Math.min(low, spheres[at + axis] - spheres[at + RADIUS]);
        high = Math.max(high, spheres[at + axis] + spheres[at + RADIUS]);
        lowRate = Math.min(lowRate, spheres[at + VELOCITY + axis] - spheres[at + GROWTH]);
        highRate = Math.max(highRate, spheres[at + VELOCITY + axis] + spheres[at + GROWTH]);
      }
    }

    boxes[BOX * node + axis] = low;
    boxes[BOX * node + HIGH + axis] = high;
    boxes[BOX * node + LOW_RATE + axis] = lowRate;
    boxes[BOX * node + HIGH_RATE + axis] = highRate;
  }
}
