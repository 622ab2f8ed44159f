/** What the player can do with saves. Each failure is told, and leaves the flight as it was. */
import type { Game } from '../../page/game';
import { findEntry, listLevels } from '../../page/level-library';
import { Flight } from '../../simulation/flight';
import { game as definition } from '../../simulation/game-setup';
import { fileStem } from '../../simulation/level-identity';
import type { Save } from '../../simulation/saves/save';
import { MAX_SAVE_BYTES, readSave } from '../../simulation/saves/save-file';
import { download } from '../../ui/download';
import { Packer } from './packer';
import { Saver } from './saver';
import { SaveStore, slotToContinue, type Slot } from './store';

export class SaveActions {
  private readonly store = new SaveStore(definition.id);
  private readonly packer = new Packer();
  private readonly origins = new WeakMap<Flight, Slot | 'file'>();
  private isAutosaveFailing = false;

  readonly saver = new Saver(this.store, (save) => this.packer.pack(save));

  constructor(private readonly game: Game) {
    this.saver.onAutosave = (error) => {
      if (error && !this.isAutosaveFailing) this.tell('The game could not be saved', error);
      this.isAutosaveFailing = error !== undefined;
    };
  }

  /** A replay or a shared flight is not the player's own, and a lost one leads nowhere. */
  get canSave(): boolean {
    const { game } = this;
    return game.hasFlight && game.ownsFlight && game.arrival !== 'title' && !game.flight.isLost;
  }

  noteStart(flight: Flight): void {
    const { isTest, arrival } = this.game;
    this.saver.start(flight, isTest ? 'test' : arrival, this.origins.get(flight));
  }

  /** The newest first, with those that are still being written. */
  async list(): Promise<Slot[]> {
    await this.saver.idle;
    return this.store.list();
  }

  quickSave(): Promise<void> {
    const { game } = this;
    return this.attempt('The game could not be saved', async () => {
      if (!this.canSave)
        return game.notify(`${game.playback ? 'A replay' : 'A lost flight'} cannot be saved`);
      await this.saver.quickSave(game.flight);
      game.notify('Game saved');
    });
  }

  quickLoad(): Promise<void> {
    return this.load((slots) => slots.find(({ kind }) => kind === 'quick'), 'quick save');
  }

  continue(): Promise<void> {
    return this.load(slotToContinue);
  }

  load(choose: (slots: Slot[]) => Slot | undefined, wanted = 'saved game'): Promise<void> {
    return this.attempt('The save could not be loaded', async () => {
      const slot = choose(await this.list());
      if (!slot) return this.game.notify(`There is no ${wanted}`);
      await this.fly(readSave(await this.store.read(slot)), slot);
    });
  }

  /** Throws an error that says what is wrong with the file. */
  async import(file: File): Promise<void> {
    if (file.size > MAX_SAVE_BYTES) throw new Error('This is too large to be a saved game.');
    await this.fly(readSave(new Uint8Array(await file.arrayBuffer())), 'file');
  }

  /** With no slot, it is the running flight. */
  export(slot?: Slot): Promise<void> {
    const { game } = this;
    return this.attempt('The save could not be exported', async () => {
      const name = `${fileStem(slot?.levelPath ?? game.flight.level.path)}.save`;
      const file = slot ? await this.store.read(slot) : await this.packer.pack(game.flight.save());
      download(name, new Blob([file], { type: 'application/octet-stream' }));
      game.notify(`Saved ${name}`);
    });
  }

  remove(slot: Slot): Promise<void> {
    return this.attempt('The save could not be deleted', () => this.store.remove(slot));
  }

  private async fly(save: Save, from: Slot | 'file'): Promise<void> {
    const { game } = this;
    const entry = findEntry(await listLevels(), save.progress.level);
    await game.levels.openNamed(entry, async (level) => {
      const flight = new Flight(level, { save });
      this.origins.set(flight, from);
      // So that a load by mistake loses nothing.
      void this.saver.autosave();
      await game.levels.fly(flight, 'loaded');
      game.notify('Game loaded');
      for (const note of flight.notes) game.problems.report(note, 'warning');
    });
  }

  private attempt(failure: string, action: () => Promise<void>): Promise<void> {
    return action().catch((error) => this.tell(failure, error));
  }

  private tell(failure: string, error: unknown): void {
    this.game.problems.report(`${failure}. ${explain(error)}`);
  }
}

export function explain(error: unknown): string {
  if (!(error instanceof DOMException)) return (error as Error).message;
  return error.name === 'QuotaExceededError'
    ? 'The browser’s storage is full. Under Saved games, delete some, or export this one to a file.'
    : 'The browser does not allow storage here. Under Saved games, you can export to a file.';
}
