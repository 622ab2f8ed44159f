import { Collider } from '../../components/collider';
import type { Entity, World } from '../../ecs';
import type { Bodies } from '../bodies';
import type { IdList } from '../id-list';
import { staysClear } from './clearance';
import { Pair } from './pair';
import { Part } from './part';
import { staysSeparated } from './separation';

/** The pairs that are near each other, and their bodies, kept from tick to tick while that lasts. */
export class Roster {
  readonly parts: Part[] = [];
  readonly pairs: Pair[] = [];

  private readonly byEntity = new Map<Entity, Part>();

  constructor(
    private readonly world: World,
    private readonly bodies: Bodies,
  ) {}

  /** Forgets the bodies that have gone, and reads the others afresh. */
  refreshParts(): void {
    const { world, bodies } = this;
    const colliders = world.readColumns(Collider);
    keepWhere(this.parts, (part) => {
      const isNeeded = part.pairs.length > 0 || part.offset !== undefined;
      const isKept = isNeeded && this.isAlive(part);
      if (isKept) part.refresh(world, bodies, colliders);
      else this.byEntity.delete(part.entity);
      return isKept;
    });
  }

  /** Makes the pairs those that the search has found. */
  refreshPairs({ items, length }: IdList): void {
    const { response } = this.world.readColumns(Collider);
    for (let i = 0; i < length; i += 2) {
      const a = items[i];
      const b = items[i + 1];
      if (staysClear(this.bodies, response, a, b)) continue;
      const areFree = this.fliesFreely(a) && this.fliesFreely(b);
      if (areFree && staysSeparated(this.bodies, response, a, b)) continue;
      this.pairOf(this.partOf(a), this.partOf(b));
    }

    const { tick } = this.world;
    const isCurrent = (pair: Pair): boolean => pair.seenAt === tick;
    keepWhere(this.pairs, isCurrent);
    for (const part of this.parts) {
      keepWhere(part.pairs, isCurrent);
      part.compareWithNeighbours();
    }
  }

  isAlive(part: Part): boolean {
    return this.world.resolve(part.ref) !== undefined && this.world.has(part.entity, Collider);
  }

  partOf(entity: Entity): Part {
    let part = this.byEntity.get(entity);
    if (part) return part;

    part = new Part(this.world, entity);
    part.refresh(this.world, this.bodies, this.world.readColumns(Collider));
    this.byEntity.set(entity, part);
    this.parts.push(part);
    return part;
  }

  find(entity: Entity): Part | undefined {
    return this.byEntity.get(entity);
  }

  pairOf(one: Part, other: Part): Pair {
    let pair = one.pairWith(other);
    if (!pair) {
      pair = one.entity < other.entity ? new Pair(one, other) : new Pair(other, one);
      one.pairs.push(pair);
      other.pairs.push(pair);
      this.pairs.push(pair);
    }
    if (pair.seenAt !== this.world.tick) pair.refresh(this.world.tick);
    return pair;
  }

  private fliesFreely(entity: Entity): boolean {
    const part = this.find(entity);
    return !part || (!part.offset && !part.mover.cluster && !part.pairs.some(isTouching));
  }
}

function isTouching(pair: Pair): boolean {
  return pair.isTouching;
}

/** `filter` in place, which makes no garbage. */
function keepWhere<Item>(items: Item[], isKept: (item: Item) => boolean): void {
  let count = 0;
  for (const item of items) {
    if (isKept(item)) items[count++] = item;
  }
  if (count < items.length) items.length = count;
}
