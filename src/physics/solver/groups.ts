/** Finds the sets of dynamic movers that must be solved together. */
import type { Mover } from '../contacts/mover';
import type { Part } from '../contacts/part';
import { CROWD } from './cluster';

/** In metres. Within a cell of this size, 32 bits place bodies to some microns. */
const CELL = 64;

export function groupByContact(parts: readonly Part[]): Mover[][] {
  const seen = new Set<Mover>();
  const groups: Mover[][] = [];
  for (const { mover, pairs } of parts) {
    if (!mover.isDynamic || seen.has(mover) || !pairs.some((pair) => pair.isHeld)) continue;
    groups.push(spreadFrom(mover, seen));
  }
  return groups.length > CROWD ? mergeNeighbours(groups) : groups;
}

function spreadFrom(first: Mover, seen: Set<Mover>): Mover[] {
  const group = [first];
  seen.add(first);
  for (const { parts } of group) {
    for (const part of parts) {
      for (const pair of part.pairs) {
        const { mover } = pair.other(part);
        if (!pair.isHeld || seen.has(mover) || !mover.isDynamic) continue;
        seen.add(mover);
        group.push(mover);
      }
    }
  }
  return group;
}

/** A step has a fixed cost, so many small groups that lie close on one support share a world. */
function mergeNeighbours(groups: readonly Mover[][]): Mover[][] {
  const cells = new Map<string | number, Mover[][]>();
  groups.forEach((group, index) => {
    const key = cellOf(group) ?? index;
    (cells.get(key) ?? cells.set(key, []).get(key)!).push(group);
  });
  return [...cells.values()].flatMap((cell) => (cell.length > CROWD / 4 ? [cell.flat()] : cell));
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
