/** A list that never changes. Appending gives a longer one that shares it, so a copy is free. */
export class Log<Item> {
  private constructor(
    readonly length: number,
    readonly last?: Item,
    private readonly earlier?: Log<Item>,
  ) {}

  static empty<Item>(): Log<Item> {
    return new Log<Item>(0);
  }

  append(item: Item): Log<Item> {
    return new Log(this.length + 1, item, this);
  }

  /** The items from `start` on, the oldest first. */
  slice(start = 0): Item[] {
    const items: Item[] = [];
    if (this.length > start) items.push(this.last!);
    for (let log = this.earlier; log && log.length > start; log = log.earlier)
      items.push(log.last!);
    return items.reverse();
  }
}
