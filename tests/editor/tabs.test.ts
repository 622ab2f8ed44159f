import { expect, test } from 'vitest';
import { joinTabs } from '../../src/features/editor/disk/tabs';

const storageOf = (items) => ({
  getItem: (key) => items.get(key) ?? null,
  setItem: (key, value) => items.set(key, value),
});

/** Node 20 has no Web Locks. A request for one that is held waits until it is aborted. */
const locksOf = (held) => ({
  query: async () => ({ held: [...held].map((name) => ({ name })) }),
  request(name, { signal }, use) {
    if (held.has(name)) return new Promise((_, reject) => (signal.onabort = reject));
    held.add(name);
    return use();
  },
});

test('a tab keeps its id through a reload, and a duplicate of it gets another', async () => {
  const [items, held] = [new Map(), new Set()];
  const first = await joinTabs(storageOf(items), locksOf(held));
  const copy = await joinTabs(storageOf(new Map(items)), locksOf(held));
  expect(copy.own).not.toBe(first.own);
  expect(await copy.open()).toEqual([first.own, copy.own]);

  held.delete(first.own);
  expect((await joinTabs(storageOf(items), locksOf(held))).own).toBe(first.own);
});
