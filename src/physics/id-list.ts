/** A list of whole numbers that keeps its memory when cleared, which an array does not. */
export class IdList {
  items = new Int32Array(16);
  length = 0;

  push(id: number): void {
    if (this.length === this.items.length) {
      const grown = new Int32Array(this.length + (this.length >> 1));
      grown.set(this.items);
      this.items = grown;
    }
    this.items[this.length++] = id;
  }

  copy(ids: Uint32Array): void {
    if (this.items.length < ids.length) this.items = new Int32Array(ids.length + (ids.length >> 4));
    this.items.set(ids);
    this.length = ids.length;
  }

  pushPair(first: number, second: number): void {
    this.push(first);
    this.push(second);
  }

  sort(): void {
    const { items, length } = this;
    // Most are a pair, and a view of them would be garbage.
    if (length > 2) items.subarray(0, length).sort();
    else if (length === 2 && items[0] > items[1]) [items[0], items[1]] = [items[1], items[0]];
  }

  pop(): number {
    return this.items[--this.length];
  }
}
