/**
 * A bounding volume hierarchy (BVH) of moving spheres, for the broad phase and for triangle meshes.
 *
 * The spheres are rows of a Float64Array: the centre and radius at age 0, then how fast each of
 * those four changes. A growing sphere stands for a body whose path is only roughly known.
 */
import { ID_MASK } from '../../ecs/entity';
import { IdList } from '../id-list';

export const ROW = 8;
export const RADIUS = 3;
export const VELOCITY = 4;
export const GROWTH = 7;

export interface Aged {
  /** Of some spheres at the start of the tick, in seconds. */
  readonly age: number;
}

export const AGE_ZERO: Aged = { age: 0 };

/** A ball that goes in a straight line while time passes, or in no time at all, like a ray. */
export class Trace {
  readonly from = new Float64Array(3);
  readonly travel = new Float64Array(3);
  radius = 0;
  /** When it sets out, in seconds from the start of the tick. */
  start = 0;
  seconds = 0;

  /** Follows one sphere of an array from the start of the tick. */
  follow(spheres: Float64Array, row: number, { age }: Aged, seconds: number): this {
    const at = ROW * row;
    for (let axis = 0; axis < 3; axis++) {
      this.from[axis] = spheres[at + axis] + spheres[at + VELOCITY + axis] * age;
      this.travel[axis] = spheres[at + VELOCITY + axis] * seconds;
    }
    this.radius = spheres[at + RADIUS] + spheres[at + GROWTH] * (age + seconds);
    this.start = 0;
    this.seconds = seconds;
    return this;
  }

  touches(spheres: Float64Array, row: number, aged: Aged): boolean {
    const { from, travel, seconds } = this;
    const age = aged.age + this.start;
    const at = ROW * row;
    const vx = spheres[at + VELOCITY];
    const vy = spheres[at + VELOCITY + 1];
    const vz = spheres[at + VELOCITY + 2];

    // The sphere as the ball sees it: at p, and moving by d.
    let px = spheres[at] + vx * age - from[0];
    let py = spheres[at + 1] + vy * age - from[1];
    let pz = spheres[at + 2] + vz * age - from[2];
    const dx = vx * seconds - travel[0];
    const dy = vy * seconds - travel[1];
    const dz = vz * seconds - travel[2];

    const approach = -(px * dx + py * dy + pz * dz);
    if (approach > 0) {
      const nearest = Math.min(1, approach / (dx * dx + dy * dy + dz * dz));
      px += dx * nearest;
      py += dy * nearest;
      pz += dz * nearest;
    }
    const radii = this.radius + spheres[at + RADIUS] + spheres[at + GROWTH] * (age + seconds);
    return px * px + py * py + pz * pz <= radii * radii;
  }
}

/** A node's box: its low and high corners at age 0, then the velocity of each. */
const BOX = 12;
const HIGH = 3;
const LOW_RATE = 6;
const HIGH_RATE = 9;

/** A node's links: its run of `rows`, and its first child or 0. The second is the next node. */
const LINKS = 3;
const END = 1;
const CHILD = 2;

const MIXED = -(2 ** 31);

const pending: number[] = [];

/**
 * A hierarchy of boxes round moving spheres. The walls of each box move with the fastest sphere in
 * it, so the BVH stays true as time passes, and a velocity that neighbours share costs nothing.
 */
export class Bvh {
  spheres = new Float64Array(0);
  /** By row, for `findPairs`, which leaves out two of the same group. */
  groups = new Int32Array(0);
  /** By node: the group of all its rows, or `MIXED`. */
  readonly nodeGroups = new IdList();
  /** The rows of `spheres` that are in the BVH, leaf by leaf. */
  readonly rows = new IdList();
  readonly links = new IdList();
  boxes = new Float64Array(0);
  /** The nodes that a job on this BVH has yet to handle. */
  readonly unfinished = new IdList();
  /** Of the spheres, in seconds, at the start of the tick. */
  age = 0;

  /** Empties the BVH, and makes room for this many rows. */
  reset(rowCount: number): void {
    this.rows.length = 0;
    this.links.length = 0;
    this.age = 0;
    if (this.spheres.length < ROW * rowCount) {
      this.spheres = new Float64Array(ROW * (rowCount + (rowCount >> 4) + 64));
      this.groups = new Int32Array(this.spheres.length / ROW);
    }
  }

  /** Adds to `found` the rows whose spheres the trace touches. */
  findAlong(trace: Trace, found: IdList): void {
    if (this.rows.length === 0) return;

    const { boxes } = this;
    const links = this.links.items;
    const rows = this.rows.items;
    const { from, travel, radius, seconds } = trace;
    const age = this.age + trace.start;
    const x = from[0];
    const y = from[1];
    const z = from[2];
    const dx = travel[0];
    const dy = travel[1];
    const dz = travel[2];
    const length = Math.abs(dx) + Math.abs(dy) + Math.abs(dz);

    let waiting = 0;
    for (let node = 0; node >= 0; node = waiting > 0 ? pending[--waiting] : -1) {
      const at = BOX * (node & ID_MASK);
      // Read first, it comes from memory together with the box.
      const child = links[LINKS * node + CHILD];
      if (staysOutside(boxes, at, x, dx, radius, age, seconds)) continue;
      if (staysOutside(boxes, at + 1, y, dy, radius, age, seconds)) continue;
      if (staysOutside(boxes, at + 2, z, dz, radius, age, seconds)) continue;
      // A trace that is longer than the box may still pass by a corner.
      if (length > boxes[at + HIGH] - boxes[at] && !this.crossesBox(trace, node)) continue;

      if (child !== 0) {
        pending[waiting++] = child + 1;
        pending[waiting++] = child;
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

/** Along one axis: true if a ball begins and ends beyond the same wall of a box. */
function staysOutside(
  boxes: Float64Array,
  at: number,
  from: number,
  travel: number,
  radius: number,
  age: number,
  seconds: number,
): boolean {
  const lowRate = boxes[at + LOW_RATE];
  const below = from + radius - (boxes[at] + lowRate * age);
  if (below < 0) return below + travel - lowRate * seconds < 0;
  const highRate = boxes[at + HIGH_RATE];
  const above = boxes[at + HIGH] + highRate * age - from + radius;
  return above < 0 && above - travel + highRate * seconds < 0;
}

/** Long work that pauses now and then, so that it can be spread over ticks. */
export type Job = Generator<void, void>;

/** Rows or nodes to handle between pauses: some tens of microseconds of work. */
export const SLICE = 512;

export function finish(job: Job): void {
  while (!job.next().done);
}

/** Testing this many spheres costs about as much as going a level deeper. */
const LEAF_SIZE = 4;
const SAMPLES = 8;
/** Rows that stay in the cache while each of their parts is measured in turn. */
const BLOCK = 128;

const least = new Float64Array(ROW);
const most = new Float64Array(ROW);

/** Sorts the rows into nodes, and fits their boxes. It will be in use for `lifetime` seconds. */
export function* buildBvh(bvh: Bvh, lifetime: number): Job {
  const { links, unfinished } = bvh;
  let work = 0;

  // An earlier job may have been given up.
  unfinished.length = 0;
  unfinished.push(addNode(links, 0, bvh.rows.length));
  while (unfinished.length > 0) {
    const node = unfinished.pop();
    const first = links.items[LINKS * node];
    const end = links.items[LINKS * node + END];
    if (end - first <= LEAF_SIZE) continue;

    const middle = split(bvh, first, end, lifetime);
    const child = addNode(links, first, middle);
    links.items[LINKS * node + CHILD] = child;
    unfinished.pushPair(addNode(links, middle, end), child);
    for (work += end - first; work > SLICE; work -= SLICE) yield;
  }

  const nodeCount = links.length / LINKS;
  if (bvh.boxes.length < BOX * nodeCount) {
    bvh.boxes = new Float64Array(BOX * (nodeCount + (nodeCount >> 4) + 16));
  }
  // Children come after their parents.
  for (let node = nodeCount - 1; node >= 0; node--) {
    fitBox(bvh, node);
    if (node % (SLICE / 8) === 0) yield;
  }
}

/** Fits every box afresh, for spheres that have hardly moved since the BVH was built. */
export function refitAll(bvh: Bvh): void {
  for (let node = bvh.links.length / LINKS - 1; node >= 0; node--) fitBox(bvh, node);
}

/**
 * Fits the boxes round a row that was `before` and has been rewritten.
 * Gives false if the row is not under the node.
 */
export function refit(bvh: Bvh, row: number, before: Float64Array, node = 0): boolean {
  const { boxes, links, rows } = bvh;
  for (let axis = 0; axis < 3; axis++) {
    const at = BOX * node + axis;
    if (before[axis] - before[RADIUS] < boxes[at]) return false;
    if (before[axis] + before[RADIUS] > boxes[at + HIGH]) return false;
  }

  const child = links.items[LINKS * node + CHILD];
  let isUnder =
    child !== 0 && (refit(bvh, row, before, child) || refit(bvh, row, before, child + 1));
  if (child === 0) {
    for (let index = links.items[LINKS * node]; index < links.items[LINKS * node + END]; index++) {
      isUnder ||= rows.items[index] === row;
    }
  }
  if (isUnder) fitBox(bvh, node);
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
function split(bvh: Bvh, first: number, end: number, lifetime: number): number {
  measure(bvh, first, end);
  let widest = 0;
  let greatestSpread = 0;
  for (let part = 0; part < ROW; part++) {
    const spread = (most[part] - least[part]) * (part < VELOCITY ? 1 : lifetime);
    if (spread <= greatestSpread) continue;
    greatestSpread = spread;
    widest = part;
  }

  const middle = partition(bvh, first, end, widest);
  return middle === first || middle === end ? (first + end) >> 1 : middle;
}

/** Puts first the rows that have one part below the middle of its range, and gives where they end. */
function partition(
  { spheres, rows: { items } }: Bvh,
  first: number,
  end: number,
  part: number,
): number {
  const pivot = (least[part] + most[part]) / 2;
  let middle = first;
  for (let index = first; index < end; index++) {
    const row = items[index];
    items[index] = items[middle];
    items[middle] = row;
    middle += Number(spheres[ROW * row + part] < pivot);
  }
  return middle;
}

/** Near the root it looks at every row, so as to miss no planet. Further down a sample will do. */
function measure({ spheres, rows }: Bvh, first: number, end: number): void {
  const count = end - first;
  const stride = count > rows.length / 3 ? 1 : Math.ceil(count / SAMPLES);
  const { items } = rows;
  for (let start = first; start < end; start += BLOCK * stride) {
    const stop = Math.min(end, start + BLOCK * stride);
    for (let part = 0; part < ROW; part++) {
      let low = start === first ? Infinity : least[part];
      let high = start === first ? -Infinity : most[part];
      for (let index = start; index < stop; index += stride) {
        const value = spheres[ROW * items[index] + part];
        low = Math.min(low, value);
        high = Math.max(high, value);
      }
      least[part] = low;
      most[part] = high;
    }
  }
}

function fitBox({ boxes, links, rows, spheres }: Bvh, node: number): void {
  const first = links.items[LINKS * node];
  const end = links.items[LINKS * node + END];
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
      for (let index = first; index < end; index++) {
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

const trace = new Trace();

/** Adds to `pairs` every two rows of unlike groups whose spheres touch before age `lifetime`. */
export function* findPairs(bvh: Bvh, lifetime: number, pairs: IdList): Job {
  const { nodeGroups, links } = bvh;
  for (nodeGroups.length = 0; LINKS * nodeGroups.length < links.length;) {
    groupSomeNodes(bvh);
    yield;
  }

  bvh.unfinished.pushPair(0, 0);
  while (bvh.unfinished.length > 0) {
    compareSomeNodes(bvh, lifetime, pairs);
    yield;
  }
}

function groupSomeNodes({ nodeGroups, links, rows, groups }: Bvh): void {
  for (let work = 0; work < SLICE && LINKS * nodeGroups.length < links.length; work++) {
    const at = LINKS * nodeGroups.length;
    const end = links.items[at + END];
    let index = links.items[at];
    const group = groups[rows.items[index]];
    while (index < end && groups[rows.items[index]] === group) index++;
    nodeGroups.push(index === end ? group : MIXED);
  }
}

function compareSomeNodes(bvh: Bvh, lifetime: number, pairs: IdList): void {
  const { unfinished } = bvh;
  const nodeGroups = bvh.nodeGroups.items;
  const links = bvh.links.items;
  for (let work = 0; work < SLICE / 2 && unfinished.length > 0; work++) {
    const b = unfinished.pop();
    const a = unfinished.pop();
    if (nodeGroups[a] === nodeGroups[b] && nodeGroups[a] !== MIXED) continue;
    if (a !== b && stayApart(bvh.boxes, a, b, lifetime)) continue;

    const childOfA = links[LINKS * a + CHILD];
    const childOfB = links[LINKS * b + CHILD];
    if (childOfA === 0 && childOfB === 0) {
      compareLeaves(bvh, a, b, lifetime, pairs);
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

/** A leaf is smaller than any other node, so the larger of two has children unless neither has. */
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

function compareLeaves(bvh: Bvh, a: number, b: number, lifetime: number, pairs: IdList): void {
  const links = bvh.links.items;
  const rows = bvh.rows.items;
  for (let one = links[LINKS * a]; one < links[LINKS * a + END]; one++) {
    trace.follow(bvh.spheres, rows[one], AGE_ZERO, lifetime);
    if (a !== b && !bvh.crossesBox(trace, b)) continue;
    for (let two = a === b ? one + 1 : links[LINKS * b]; two < links[LINKS * b + END]; two++) {
      if (!trace.touches(bvh.spheres, rows[two], AGE_ZERO)) continue;
      if (bvh.groups[rows[one]] !== bvh.groups[rows[two]]) pairs.pushPair(rows[one], rows[two]);
    }
  }
}
