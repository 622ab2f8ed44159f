import { observe, onAdd, onRemove, query, type World as Registry } from 'bitecs';
import type { Entity } from './entity';

/** Ids in a `Uint32Array`, typed so that comparing one with a reference is an error. */
export interface EntityList extends Uint32Array {
  readonly [index: number]: Entity;
  [Symbol.iterator](): ArrayIterator<Entity>;
  at(index: number): Entity | undefined;
  includes(entity: Entity): boolean;
  find(test: (entity: Entity, index: number, list: this) => boolean): Entity | undefined;
  some(test: (entity: Entity, index: number, list: this) => unknown): boolean;
  filter(test: (entity: Entity, index: number, list: this) => unknown): Uint32Array<ArrayBuffer>;
}

interface Term {
  readonly index: number;
}

/** The terms so far lead here, and each further one goes on by its `index`. */
interface Branch {
  query: SortedQuery | undefined;
  readonly next: Branch[];
}

/** A world's queries, in a trie of their terms, so that finding one builds no key. */
export class Queries {
  private readonly root: Branch = { query: undefined, next: [] };
  private readonly all: SortedQuery[] = [];

  constructor(private readonly registry: Registry) {}

  of(terms: Term[]): SortedQuery {
    let branch = this.root;
    for (let at = 0; at < terms.length; at++) {
      branch = branch.next[terms[at].index] ??= { query: undefined, next: [] };
    }
    if (!branch.query) {
      branch.query = new SortedQuery(this.registry, terms);
      this.all.push(branch.query);
    }
    return branch.query;
  }

  release(): void {
    for (const each of this.all) each.release();
  }
}

/** Past this many changes, sorting afresh is quicker than moving entries one at a time. */
const MAX_PATCHES = 64;

/**
 * A bitecs query in order of id. bitecs's own order depends on when a query first ran, so a look
 * from the view could change the simulation.
 */
class SortedQuery {
  private buffer = new Uint32Array(0);
  private sorted = this.buffer;
  /** An id that came, or minus an id that went. */
  private readonly changes: number[] = [];
  private isStale = true;
  /** Code may be looping over the list, so a change must go into a new one. */
  private isLent = false;
  private copy: Uint32Array | undefined = undefined;

  constructor(
    private readonly registry: Registry,
    private readonly terms: object[],
  ) {
    observe(registry, onAdd(...terms), (entity) => this.note(entity));
    observe(registry, onRemove(...terms), (entity) => this.note(-entity));
  }

  get entities(): EntityList {
    if (this.isStale || this.changes.length > 0) this.update();
    this.isLent = true;
    return this.sorted;
  }

  /** A list that never changes. It is the same one for as long as the entities are. */
  get frozen(): Uint32Array {
    const { entities } = this;
    return (this.copy ??= entities.slice());
  }

  /** The tick is over, and with it every loop over the list. */
  release(): void {
    this.isLent = false;
  }

  private update(): void {
    this.copy = undefined;
    if (this.isLent) this.buffer = this.buffer.slice();
    if (this.isStale) this.rebuild();
    else this.patch();
  }

  private note(change: number): void {
    if (this.changes.length < MAX_PATCHES) this.changes.push(change);
    else this.isStale = true;
  }

  private rebuild(): void {
    const members = query(this.registry, this.terms);
    const room = members.length + MAX_PATCHES;
    if (this.buffer.length < room) this.buffer = new Uint32Array(room + (room >> 3));
    this.buffer.set(members);
    this.sorted = this.buffer.subarray(0, members.length).sort();
    this.changes.length = 0;
    this.isStale = false;
  }

  private patch(): void {
    let count = this.sorted.length;
    if (count + this.changes.length > this.buffer.length) return this.rebuild();

    for (const change of this.changes) {
      const index = placeOf(Math.abs(change), this.buffer, count);
      // bitecs tells of one removal again for each further term that the entity loses.
      const isListed = index < count && this.buffer[index] === Math.abs(change);
      if (isListed === change > 0) continue;
      if (change > 0) {
        this.buffer.copyWithin(index + 1, index, count++);
        this.buffer[index] = change;
      } else {
        this.buffer.copyWithin(index, index + 1, count--);
      }
    }
    this.sorted = this.buffer.subarray(0, count);
    this.changes.length = 0;
  }
}

/** Where an entity stands, or would stand, among the first `count` of some sorted ids. */
export function placeOf(entity: Entity, sorted: Uint32Array, count: number): number {
  let low = 0;
  let high = count;
  while (low < high) {
    const middle = (low + high) >> 1;
    if (sorted[middle] < entity) low = middle + 1;
    else high = middle;
  }
  return low;
}
