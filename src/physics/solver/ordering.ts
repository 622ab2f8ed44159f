/** Orders an island's bodies so that its matrix stays sparse as it is factored. */
import { FREEDOMS } from './constraint';
import type { StepBody } from './contact-point';
import type { Patch } from './patch';
import type { StepJoint } from './step-joint';

/** A body that touches more than this many others, as a deck does, is a hub. */
const HUB = 12;

/** By body, its first link; and by link, the body that it leads to and the next link, or -1. */
const firstLinks: number[] = [];
const targets: number[] = [];
const nextLinks: number[] = [];
const degrees: number[] = [];
const isListed: boolean[] = [];
const order: StepBody[] = [];
const counts = { links: 0, listed: 0 };

/**
 * Sorts the members, and sets their columns. Hubs come last. Each connected set of the others is in
 * the reverse of a breadth-first search (Cuthill and McKee), so stacks under one load stay apart.
 */
export function orderMembers(
  members: StepBody[],
  count: number,
  patches: readonly Patch[],
  patchCount: number,
  joints: readonly StepJoint[],
): void {
  counts.links = counts.listed = 0;
  for (let index = 0; index < count; index++) {
    firstLinks[index] = -1;
    degrees[index] = 0;
    isListed[index] = false;
  }
  for (let index = 0; index < patchCount; index++) {
    const { a, b, points } = patches[index];
    if (points.count > 0) connect(a, b);
  }
  for (let index = 0; index < joints.length; index++) connect(joints[index].a, joints[index].b);

  for (let index = 0; index < count; index++) if (degrees[index] > HUB) list(members, index);
  let visited = counts.listed;
  for (let index = 0; index < count; index++) {
    for (list(members, index); visited < counts.listed; visited++) {
      const body = order[visited].column / FREEDOMS;
      for (let at = firstLinks[body]; at >= 0; at = nextLinks[at]) list(members, targets[at]);
    }
  }
  for (let index = 0; index < count; index++) {
    members[index] = order[count - 1 - index];
    members[index].column = FREEDOMS * index;
  }
}

function connect(a: StepBody, b: StepBody): void {
  if (a.column < 0 || b.column < 0) return;
  link(a.column / FREEDOMS, b.column / FREEDOMS);
  link(b.column / FREEDOMS, a.column / FREEDOMS);
}

function link(from: number, to: number): void {
  targets[counts.links] = to;
  nextLinks[counts.links] = firstLinks[from];
  firstLinks[from] = counts.links++;
  degrees[from]++;
}

function list(members: readonly StepBody[], index: number): void {
  if (!isListed[index]) order[counts.listed++] = members[index];
  isListed[index] = true;
}
