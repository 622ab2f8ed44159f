import { IdList } from '../id-list';

/** Ids sorted into numbered lists, in no order within each. List 0 is all the rest, and stays empty. */
export class Partition {
  readonly lists: IdList[] = [];
  /** By id: the number of its list, and its place in that. */
  listOf = new Int32Array(0);
  /** How many ids have been moved out of their order since `clear`. */
  swaps = 0;

  private placeOf = new Int32Array(0);

  reserve(lists: number, ids: number): void {
    while (this.lists.length < lists) this.lists.push(new IdList());
    if (this.listOf.length >= ids) return;
    const { listOf, placeOf } = this;
    (this.listOf = new Int32Array(ids)).set(listOf);
    (this.placeOf = new Int32Array(ids)).set(placeOf);
  }

  clear(): void {
    this.swaps = 0;
    this.listOf.fill(0);
    for (const list of this.lists) list.length = 0;
  }

  assign(id: number, list: number): void {
    const { lists, listOf, placeOf } = this;
    const from = listOf[id];
    if (from === list) return;

    if (from !== 0) {
      const last = lists[from].pop();
      lists[from].items[placeOf[id]] = last;
      placeOf[last] = placeOf[id];
      if (last !== id) this.swaps++;
    }
    listOf[id] = list;
    if (list === 0) return;
    placeOf[id] = lists[list].length;
    lists[list].push(id);
  }
}
