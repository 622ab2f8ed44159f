/** The saves that the browser keeps. Each write is one transaction, and changes no earlier save. */
import { openDB, type DBSchema, type IDBPDatabase } from 'idb';
import { SAVE_VERSION } from '../../simulation/saves/save-header';

/** What is known of a save without reading it. */
export interface Slot {
  readonly key: string;
  readonly kind: 'auto' | 'quick';
  /** Of the file. */
  readonly version: number;
  readonly savedAt: number;
  readonly levelPath: string;
  readonly levelName: string;
  /** In the level. */
  readonly seconds: number;
  readonly playthrough: Playthrough;
}

/** All the flights that follow from opening one level, through restarts, loads and `<GoTo>`s. */
export interface Playthrough {
  readonly id: string;
  readonly isNewGame: boolean;
  /** It has changed a kept variable, passed a checkpoint or gone on to another level. */
  readonly hasProgress: boolean;
}

/** The bytes of a `.save` file. */
type SaveFile = Uint8Array<ArrayBuffer>;

interface Schema extends DBSchema {
  slots: { key: string; value: Slot };
  files: { key: string; value: SaveFile };
}

export class SaveStore {
  private database?: Promise<IDBPDatabase<Schema>>;

  constructor(private readonly gameId: string) {}

  /** The newest first. */
  async list(): Promise<Slot[]> {
    const slots = await (await this.open()).getAll('slots');
    return slots.sort((a, b) => b.savedAt - a.savedAt);
  }

  async read({ key }: Slot): Promise<SaveFile> {
    const file = await (await this.open()).get('files', key);
    if (!file) throw new Error('This save is no longer there. Another tab may have replaced it.');
    return file;
  }

  /** The save that it `replaces` goes only if this one is stored. */
  async write(slot: Slot, file: SaveFile, replaces?: string): Promise<void> {
    const transaction = (await this.open()).transaction(['slots', 'files'], 'readwrite');
    const [slots, contents] = [transaction.objectStore('slots'), transaction.objectStore('files')];
    const requests = [
      contents.put(file, slot.key),
      slots.put(slot, slot.key),
      ...(replaces ? [slots.delete(replaces), contents.delete(replaces)] : []),
    ];
    // Otherwise it waits for the page, which may be closing.
    transaction.commit();
    await Promise.all([...requests, transaction.done]);
    for (const each of outdated(await this.list())) await this.remove(each);
  }

  async remove({ key }: Slot): Promise<void> {
    const transaction = (await this.open()).transaction(['slots', 'files'], 'readwrite');
    await Promise.all([
      transaction.objectStore('slots').delete(key),
      transaction.objectStore('files').delete(key),
      transaction.done,
    ]);
  }

  private open(): Promise<IDBPDatabase<Schema>> {
    const forget = (): void => (this.database = undefined);
    if (this.database) return this.database;
    this.database = openDB<Schema>(`${this.gameId}:saves`, 1, {
      upgrade(database) {
        database.createObjectStore('slots');
        database.createObjectStore('files');
      },
      terminated: forget,
    });
    this.database.catch(forget);
    return this.database;
  }
}

export function isCampaign({ playthrough }: Slot): boolean {
  return playthrough.hasProgress || playthrough.isNewGame;
}

/** What Continue opens. Trying another level does not take a campaign's place. */
export function slotToContinue(newestFirst: readonly Slot[]): Slot | undefined {
  return newestFirst.find(isCampaign) ?? newestFirst[0];
}

/** Saves compete for room only within a group, which keeps its newest. */
function groupOf({ kind, levelPath, playthrough }: Slot): [name: string, room: number] {
  const { id, hasProgress } = playthrough;
  if (kind === 'quick') return [`quick ${hasProgress ? id : ''} ${levelPath}`, 1];
  return hasProgress ? [`auto ${id} ${levelPath}`, 3] : ['auto', 5];
}

/** Those of a newer version of the game are never among them. */
function outdated(newestFirst: readonly Slot[]): Slot[] {
  const counts = new Map<string, number>();
  return newestFirst.filter((slot) => {
    if (slot.version > SAVE_VERSION) return false;
    const [group, room] = groupOf(slot);
    counts.set(group, (counts.get(group) ?? 0) + 1);
    return counts.get(group)! > room;
  });
}
