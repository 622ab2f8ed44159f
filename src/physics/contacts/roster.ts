import { Collider } from '../../components/collider';
import type { Entity, World } from '../../ecs';
import type { Bodies } from '../bodies';
import type { IdList } from '../id-list';
import { staysClear } from './clearance';
import { shareHeap } from './heap';
import { Pair } from './pair';
import { Part } from './part';
import { staysSeparated } from './separation';

/** The pairs that are near each other, and their bodies, kept from tick to tick while that lasts. */
export class Roster {
  readonly parts: Part[] = [];
  /** All but those that are shelved. */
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
      part.isListed = isNeeded && this.isAlive(part);
      if (part.isListed) part.refresh(world, bodies, colliders);
      else this.forget(part);
      return part.isListed;
    });
  }

  /** Makes the pairs those that the search has found, and shelves those within heaps. */
  refreshPairs({ items, length }: IdList): void {
    for (const part of this.parts) {
      if (!part.heap) this.unshelveLeavers(part);
    }

    const { response } = this.world.readColumns(Collider);
    for (let i = 0; i < length; i += 2) {
      const a = items[i];
      const b = items[i + 1];
      if (staysClear(this.bodies, response, a, b)) continue;
      const areFree = this.fliesFreely(a) && this.fliesFreely(b);
      if (areFree && staysSeparated(this.bodies, response, a, b)) continue;
      this.pairOf(this.partOf(a), this.partOf(b));
    }

    keepWhere(this.pairs, (pair) => {
      if (pair.seenAt === this.world.tick) return true;
      stopWatching(pair);
      return false;
    });
    for (const part of this.parts) part.compareWithNeighbours();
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
    const known = one.pairWith(other);
    const pair = known ?? Pair.between(one, other);
    if (!known || pair.isShelved) this.watch(pair);
    if (pair.seenAt !== this.world.tick) pair.refresh(this.world.tick);
    return pair;
  }

  private watch(pair: Pair): void {
    pair.isShelved = false;
    pair.a.watchedPairs++;
    pair.b.watchedPairs++;
    this.pairs.push(pair);
  }

  private unshelveLeavers({ pairs }: Part): void {
    for (const pair of pairs) {
      if (pair.isShelved && !shareHeap(pair.a, pair.b)) this.watch(pair);
    }
  }

  private forget(part: Part): void {
    this.byEntity.delete(part.entity);
    for (const pair of part.pairs) {
      if (pair.isShelved) this.watch(pair);
    }
  }

  private fliesFreely(entity: Entity): boolean {
    const part = this.find(entity);
    return !part || (!part.offset && !part.mover.cluster && !part.pairs.some(isTouching));
  }
}

function stopWatching(pair: Pair): void {
  const { a, b } = pair;
  a.watchedPairs--;
  b.watchedPairs--;
  if (shareHeap(a, b)) return pair.shelve();

  const isOther = (each: Pair): boolean => each !== pair;
  keepWhere(a.pairs, isOther);
  keepWhere(b.pairs, isOther);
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
