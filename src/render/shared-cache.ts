export interface Destroyable {
  destroy(): void;
}

/** Keeps what is slow to make, such as a baked sky, for as long as any level uses it. */
export class SharedCache {
  private readonly entries = new Map<string, { thing: Destroyable; users: number }>();

  get size(): number {
    return this.entries.size;
  }

  /** Each call must be matched by one of `release`. */
  acquire<Thing extends Destroyable>(key: string, make: () => Thing): Thing {
    const entry = this.entries.get(key) ?? { thing: make(), users: 0 };
    entry.users++;
    this.entries.set(key, entry);
    return entry.thing as Thing;
  }

  release(key: string): void {
    const entry = this.entries.get(key)!;
    if (--entry.users > 0) return;
    entry.thing.destroy();
    this.entries.delete(key);
  }
}
