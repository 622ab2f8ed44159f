/** Tells the browser's tabs apart, as each has drafts of its own. */

export interface Tabs {
  readonly own: string;
  /** Those that are open now. */
  open(): Promise<readonly string[]>;
}

const TAB_KEY = 'driftwing:editor-tab';

/** After a reload, the old page may take a moment to let go of its lock. */
const HANDOVER_MILLISECONDS = 1000;

/** A tab holds a lock on its id. "Duplicate tab" copies the storage, so the copy needs a new id. */
export async function joinTabs(storage: Storage, locks: LockManager): Promise<Tabs> {
  const hold = (id: string, options: LockOptions): Promise<string> =>
    new Promise((resolve, reject) => {
      const holdForGood = (): Promise<never> => new Promise(() => resolve(id));
      locks.request(id, options, holdForGood).catch(reject);
    });

  const stored = storage.getItem(TAB_KEY) ?? crypto.randomUUID();
  const signal = AbortSignal.timeout(HANDOVER_MILLISECONDS);
  const own = await hold(stored, { signal }).catch(() => hold(crypto.randomUUID(), {}));
  storage.setItem(TAB_KEY, own);
  return { own, open: async () => ((await locks.query()).held ?? []).map(({ name }) => name!) };
}
