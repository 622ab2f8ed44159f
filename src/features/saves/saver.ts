/** When to save, and which earlier save each one replaces. */
import { TICKS_PER_SECOND } from '../../ecs/system';
import type { Arrival } from '../../page/feature';
import type { Flight } from '../../simulation/flight';
import { fileStem } from '../../simulation/level-identity';
import { isSame } from '../../simulation/saves/entity-values';
import type { Save } from '../../simulation/saves/save';
import { SAVE_VERSION } from '../../simulation/saves/save-header';
import type { VariableValues } from '../../simulation/variables';
import type { Playthrough, SaveStore, Slot } from './store';

const AUTOSAVE_TICKS = 30 * TICKS_PER_SECOND;

/** A kept variable may change in every tick, so a save waits this long for each 5,000 entities. */
const GAP_TICKS = TICKS_PER_SECOND;
const ENTITIES_PER_GAP = 5000;

export type Pack = (save: Save) => Uint8Array<ArrayBuffer> | Promise<Uint8Array<ArrayBuffer>>;

/** Autosaves that follow on from one another, each in place of the last. */
interface Series {
  playthrough: Playthrough;
  /** The latest. Another tab that goes on from it writes a save of its own. */
  key?: string;
  /** Opening a level and leaving it alone makes no save. */
  isPlayed: boolean;
}

export class Saver {
  /** Told of each autosave, with the error if it failed. */
  onAutosave = (_error?: unknown): void => {};

  private series = newSeries(false);
  /** Missing while the flight is not the player's. */
  private flight?: Flight;
  private seen: { kept: VariableValues; checkpoint?: Save } = { kept: {} };
  /** The flight's tick at the last autosave. Missing if the store has nothing of this flight. */
  private savedTick?: number;
  private hasNewProgress = false;
  private writes: Promise<unknown> = Promise.resolve();
  private writeCount = 0;
  private lastSavedAt = 0;

  constructor(
    private readonly store: SaveStore,
    private readonly pack: Pack,
  ) {}

  /** Resolves once all that has been asked for is stored, or has failed. */
  get idle(): Promise<unknown> {
    return this.writes;
  }

  /** `from` is where a loaded flight came from. Without it, code has gone back to one that it kept. */
  start(flight: Flight, arrival: Arrival, from?: Slot | 'file'): void {
    this.flight = ['replay', 'driven', 'title', 'test'].includes(arrival) ? undefined : flight;
    this.seen = { kept: flight.kept, checkpoint: flight.checkpoint };
    this.savedTick = undefined;
    this.hasNewProgress = false;

    if (arrival === 'loaded') this.noteLoad(flight, from);
    else if (arrival === 'opened' || arrival === 'newGame')
      this.series = newSeries(arrival === 'newGame');
    // A restart takes back the level's progress, and may have been a slip of the finger.
    if (arrival === 'restart' && this.series.playthrough.hasProgress)
      this.series = { ...this.series, key: undefined };
    if (arrival === 'goTo') {
      this.series.isPlayed = true;
      this.noteProgress();
    }
    if (arrival === 'goTo' || arrival === 'newGame') void this.autosave();
  }

  /** `hasInput` is true if the player used any control in the tick. */
  afterTick(hasInput: boolean): void {
    const { flight, seen } = this;
    if (!flight) return;
    const { kept, checkpoint, nextLevel } = flight;
    const isMilestone = checkpoint !== seen.checkpoint || nextLevel !== undefined;
    this.series.isPlayed ||= hasInput || nextLevel !== undefined;
    if (isMilestone || !isSame(kept, seen.kept)) this.noteProgress();
    this.seen = { kept, checkpoint };

    const gap = GAP_TICKS * Math.ceil((flight.world.entities.count + 1) / ENTITIES_PER_GAP);
    const wait = this.hasNewProgress ? gap : AUTOSAVE_TICKS;
    const isDue = flight.ticks - (this.savedTick ?? 0) >= wait;
    if (isMilestone || (isDue && this.writeCount === 0)) void this.autosave();
  }

  afterJump(): void {
    if (!this.flight) return;
    this.seen = { kept: this.flight.kept, checkpoint: this.flight.checkpoint };
    this.savedTick = undefined;
  }

  /** Does nothing if there is nothing new, or nothing to go on from. It never fails. */
  async autosave(): Promise<void> {
    const { flight, series } = this;
    if (!flight || flight.isLost || !series.isPlayed || flight.ticks === this.savedTick) return;
    // A level that is over has only its kept variables to offer.
    if (flight.isOver && !this.hasNewProgress) return;

    this.savedTick = flight.ticks;
    this.hasNewProgress = false;
    await this.write(flight, 'auto', series).then(() => this.onAutosave(), this.onAutosave);
  }

  quickSave(flight: Flight): Promise<void> {
    return this.write(flight, 'quick');
  }

  /** Only an autosave that loads exactly is replaced by the flight that goes on from it. */
  private noteLoad(flight: Flight, from?: Slot | 'file'): void {
    if (from === 'file') {
      this.series = { ...newSeries(false), isPlayed: true };
      if (Object.keys(flight.kept).length > 0) this.noteProgress();
      void this.autosave();
      return;
    }
    const key = from?.kind === 'auto' && flight.notes.length === 0 ? from.key : undefined;
    this.series = { playthrough: (from ?? this.series).playthrough, key, isPlayed: true };
    this.savedTick = flight.ticks;
  }

  private noteProgress(): void {
    this.hasNewProgress = true;
    this.series.playthrough = { ...this.series.playthrough, hasProgress: true };
  }

  /** The flight is copied at once. Saves are stored in the order that they were made. */
  private async write(flight: Flight, kind: Slot['kind'], series?: Series): Promise<void> {
    const save = flight.save(undefined, { isHashed: kind !== 'auto' });
    const { path, name } = save.progress.level;
    const slot: Slot = {
      key: newId(),
      kind,
      version: SAVE_VERSION,
      savedAt: (this.lastSavedAt = Math.max(Date.now(), this.lastSavedAt + 1)),
      levelPath: path,
      levelName: name || fileStem(path),
      seconds: flight.world.time,
      playthrough: this.series.playthrough,
    };

    const writing = this.writes.then(async () => {
      await this.store.write(slot, await this.pack(save), series?.key);
      if (series) series.key = slot.key;
    });
    this.writeCount++;
    this.writes = writing.catch(() => {}).then(() => this.writeCount--);
    return writing;
  }
}

function newSeries(isNewGame: boolean): Series {
  return { playthrough: { id: newId(), isNewGame, hasProgress: false }, isPlayed: isNewGame };
}

/** `crypto.randomUUID` is missing from a page served over plain HTTP. */
function newId(): string {
  return crypto.getRandomValues(new BigUint64Array(1))[0].toString(36);
}
