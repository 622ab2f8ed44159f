/** Unsaved edits, which the browser keeps so that they outlast the page and its server. */
import { openDB, type DBSchema, type IDBPDatabase } from 'idb';
import type { Tabs } from './tabs';

export interface Draft {
  readonly text: string;
  /** The file that it was edited from. */
  readonly base: Uint8Array;
}

interface StoredDraft extends Draft {
  readonly tab: string;
  readonly level: string;
  readonly editedAt: number;
}

interface Schema extends DBSchema {
  drafts: { key: [path: string, tab: string, level: string]; value: StoredDraft };
}

/** Those of one level in one tab. Two levels that include the same file each have their own. */
export class Drafts {
  private constructor(
    private readonly database: IDBPDatabase<Schema>,
    private readonly tabs: Tabs,
    private readonly level: string,
  ) {}

  static async open(project: string, tabs: Tabs, level: string): Promise<Drafts> {
    const database = await openDB<Schema>(`driftwing:drafts:${project}`, 1, {
      upgrade: (created) => void created.createObjectStore('drafts'),
    });
    return new Drafts(database, tabs, level);
  }

  /** This tab's draft of a file. Failing that, it takes over the newest of a tab that has closed. */
  async claim(path: string): Promise<Draft | undefined> {
    const { level, tabs } = this;
    const open = await tabs.open();
    const { store, done } = this.database.transaction('drafts', 'readwrite');
    const ofFile = await store.getAll(IDBKeyRange.bound([path], [path, []]));
    const all = ofFile.filter((draft) => draft.level === level);
    const left = all
      .filter(({ tab }) => !open.includes(tab))
      .sort((a, b) => b.editedAt - a.editedAt);
    const draft = all.find(({ tab }) => tab === tabs.own) ?? left[0];
    if (draft && draft.tab !== tabs.own) {
      await store.put({ ...draft, tab: tabs.own }, [path, tabs.own, level]);
      await store.delete([path, draft.tab, level]);
    }
    await done;
    return draft;
  }

  /** With no draft, it forgets the file's. */
  async keep(path: string, draft?: Draft): Promise<void> {
    const { level } = this;
    const tab = this.tabs.own;
    const transaction = this.database.transaction('drafts', 'readwrite');
    const request = draft
      ? transaction.store.put({ ...draft, tab, level, editedAt: Date.now() }, [path, tab, level])
      : transaction.store.delete([path, tab, level]);
    // Otherwise it waits for the page, which may be closing.
    transaction.commit();
    await Promise.all([request, transaction.done]);
  }
}
