/** Unsaved edits, which the browser keeps so that they outlast the page and its server. */
import { openDB, type DBSchema, type IDBPDatabase } from 'idb';
import type { Tabs } from './tabs';

export interface Draft {
  readonly text: string;
  /** The file that it was edited from. */
  readonly base: Uint8Array;
}

interface Schema extends DBSchema {
  drafts: {
    key: [path: string, tab: string];
    value: Draft & { readonly tab: string; readonly editedAt: number };
  };
}

export class Drafts {
  private constructor(
    private readonly database: IDBPDatabase<Schema>,
    private readonly tabs: Tabs,
  ) {}

  static async open(project: string, tabs: Tabs): Promise<Drafts> {
    const database = await openDB<Schema>(`driftwing:drafts:${project}`, 1, {
      upgrade: (created) => void created.createObjectStore('drafts'),
    });
    return new Drafts(database, tabs);
  }

  /** This tab's draft of a file. Failing that, it takes over the newest of a tab that has closed. */
  async claim(path: string): Promise<Draft | undefined> {
    const { own } = this.tabs;
    const open = await this.tabs.open();
    const { store, done } = this.database.transaction('drafts', 'readwrite');
    const all = await store.getAll(IDBKeyRange.bound([path], [path, []]));
    const left = all
      .filter(({ tab }) => !open.includes(tab))
      .sort((a, b) => b.editedAt - a.editedAt);
    const draft = all.find(({ tab }) => tab === own) ?? left[0];
    if (draft && draft.tab !== own) {
      await store.put({ ...draft, tab: own }, [path, own]);
      await store.delete([path, draft.tab]);
    }
    await done;
    return draft;
  }

  /** With no draft, it forgets the file's. */
  async keep(path: string, draft?: Draft): Promise<void> {
    const tab = this.tabs.own;
    const transaction = this.database.transaction('drafts', 'readwrite');
    const request = draft
      ? transaction.store.put({ ...draft, tab, editedAt: Date.now() }, [path, tab])
      : transaction.store.delete([path, tab]);
    // Otherwise it waits for the page, which may be closing.
    transaction.commit();
    await Promise.all([request, transaction.done]);
  }
}
