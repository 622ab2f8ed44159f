import type { Entity } from '../../ecs';
import type { Unpaired } from '../search/near-search';
import { Swarm } from '../search/swarm';
import { Pair } from './pair';
import type { Part } from './part';

/**
 * The settled members of a crowd, and the walls that hold them. What happens among these is left
 * wholly to Rapier: their pairs are _shelved_, so that nothing searches for them or watches them.
 */
export class Heap implements Unpaired {
  readonly members: Part[] = [];
  readonly walls: Part[] = [];
  readonly swarm = new Swarm();

  clear(): void {
    for (const member of this.members) member.heap = undefined;
    this.members.length = this.walls.length = this.swarm.ids.length = 0;
  }

  add(member: Part): void {
    member.heap = this;
    this.members.push(member);
    this.swarm.ids.push(member.entity);
  }

  isWall(body: Entity): boolean {
    return this.walls.some((wall) => wall.entity === body);
  }
}

export function shareHeap(one: Part, other: Part): boolean {
  const heap = one.heap ?? other.heap;
  if (!heap) return false;
  return one.heap === other.heap || heap.walls.includes(one.heap ? other : one);
}

/** For two bodies that Rapier asks or tells about. In a heap, that may be the first heard of them. */
export function pairInRapier(one: Part, other: Part): Pair | undefined {
  const known = one.pairWith(other);
  if (known || !shareHeap(one, other)) return known;

  const pair = Pair.between(one, other);
  pair.shelve();
  return pair;
}
