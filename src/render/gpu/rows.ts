/** Instance attributes, a row for each instance. To change them, clear them and add them afresh. */
export class Rows {
  /** Numbers to a row. */
  readonly stride: number;
  /** `add` and `clear` replace this array, so read it after them. */
  data = new Float32Array(0);
  /** The number of rows. */
  count = 0;

  /** The rows as they were last settled. The two arrays take turns, so nothing is copied. */
  private settled = this.data;
  private settledCount = 0;
  private revision = 0;
  private spare = new Float32Array(0);

  /** `layout` gives each attribute's name and how many numbers it has, in order. */
  constructor(readonly layout: Readonly<Record<string, number>>) {
    this.stride = Object.values(layout).reduce((sum, size) => sum + size, 0);
  }

  /** Removes all rows. */
  clear(): void {
    if (this.data === this.settled) [this.data, this.spare] = [this.spare, this.data];
    this.count = 0;
  }

  /** Adds a row, and returns where it starts in `data`. */
  add(): number {
    const start = this.count++ * this.stride;
    if (start + this.stride > this.data.length) this.grow(this.count);
    return start;
  }

  /** Gives `data` with room for `extra` more rows, for a loop that adds them itself. */
  reserve(extra: number): Float32Array {
    if ((this.count + extra) * this.stride > this.data.length) this.grow(this.count + extra);
    return this.data;
  }

  /** Adds a row: each attribute's numbers in turn. */
  push(...row: number[]): void {
    const start = this.add();
    this.data.set(row, start);
  }

  /** @internal Gives a number that stays the same for as long as the rows come out the same. */
  settle(): number {
    if (!this.matchesSettled()) this.revision++;
    this.settled = this.data;
    this.settledCount = this.count;
    return this.revision;
  }

  private matchesSettled(): boolean {
    const { data, settled } = this;
    if (this.count !== this.settledCount) return false;
    if (data === settled) return true;

    for (let index = 0; index < this.count * this.stride; index++) {
      if (data[index] !== settled[index]) return false;
    }
    return true;
  }

  private grow(count: number): void {
    const larger = new Float32Array(2 * count * this.stride);
    larger.set(this.data);
    this.data = larger;
  }
}
