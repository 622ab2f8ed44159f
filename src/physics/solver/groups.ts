/** Finds the sets of dynamic movers that must be solved together. */
import type { Heap } from '../contacts/heap';
import type { Mover } from '../contacts/mover';
import type { Roster } from '../contacts/roster';
import { CROWD } from './cluster';

/** In metres. Within a cell of this size, 32 bits place bodies to some microns. */
const CELL = 64;

/** Each mover's `group` must be unset beforehand, and is left set. */
export function groupByContact({ parts, pairs }: Roster, heaps: readonly Heap[]): Mover[][] {
  for (const { members } of heaps) {
    for (const { mover } of members) unite(members[0].mover, mover);
  }
  // Here V8 would make an object for each step of a `for...of`.
  for (let index = 0; index < pairs.length; index++) {
    const { a, b, isHeld } = pairs[index];
    if (!isHeld) continue;
    const one = a.mover.isDynamic ? a.mover : b.mover;
    if (one.isDynamic) unite(one, b.mover.isDynamic ? b.mover : one);
  }

  const groups: Mover[][] = [];
  for (const part of parts) {
    const { group } = part.mover;
    if (group && group[0].parts[0] === part) groups.push(group);
  }
  return groups.length > CROWD ? mergeNeighbours(groups) : groups;
}

/** Puts two movers, or one that is given twice, in the same group. The smaller group joins the larger. */
function unite(one: Mover, other: Mover): void {
  if (sizeOfGroup(one) < sizeOfGroup(other)) return unite(other, one);

  if (!one.group) {
    one.group = other.group = one === other ? [one] : [one, other];
  } else if (!other.group) {
    enlist(one.group, other);
  } else if (other.group !== one.group) {
    for (const mover of other.group) enlist(one.group, mover);
  }
}

function sizeOfGroup({ group }: Mover): number {
  return group?.length ?? 0;
}

function enlist(group: Mover[], mover: Mover): void {
  group.push(mover);
  mover.group = group;
}

/** A step has a fixed cost, so many small groups that lie close on one support share a world. */
function mergeNeighbours(groups: readonly Mover[][]): Mover[][] {
  const cells = new Map<string | number, Mover[][]>();
  groups.forEach((group, index) => {
    const key = cellOf(group) ?? index;
    (cells.get(key) ?? cells.set(key, []).get(key)!).push(group);
  });
  return [...cells.values()].flatMap((cell) => (cell.length > CROWD / 4 ? [merge(cell)] : cell));
}

function merge([first, ...rest]: Mover[][]): Mover[] {
  for (const mover of rest.flat()) enlist(first, mover);
  return first;
}

function cellOf(group: readonly Mover[]): string | undefined {
  for (const { parts, motion, row } of group) {
    const pair = parts[0].pairs.find(
      (each) => each.isHeld && !each.other(parts[0]).mover.isDynamic,
    );
    if (!pair) continue;

    const { entity, mover: support } = pair.other(parts[0]);
    const cell = [0, 1, 2].map((axis) => {
      const offset =
        motion.position[3 * row + axis] - support.motion.position[3 * support.row + axis];
      return Math.round(offset / CELL);
    });
    return `${entity} ${cell}`;
  }
  return undefined;
}
