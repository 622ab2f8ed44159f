import { fromBase64 } from '@exodus/bytes/base64.js';
import type { GameEvent } from '../../ecs/events';
import { NO_INPUT } from '../../ecs/input';
import { TICK_SECONDS } from '../../ecs/system';
import type { Level } from '../../level/level';
import { Flight, type FlightOptions, type FlightSnapshot } from '../flight';
import { levelHash } from '../level-identity';
import { readSave } from '../saves/save-file';
import { applyChanges, changesByTick, type Change } from './controls';
import { followPaths } from './follow-paths';
import { decodePaths, type Path } from './paths';
import { isOverruled, replayEdit, type RecordedEdit } from './recorded-edits';
import type { Recording } from './recording';

/** How a recording is played. */
export interface PlaybackOptions {
  /** Once the flight is seen to differ, the named ships are kept on their recorded paths. */
  followsPaths?: boolean;
  /** The level as it was flown. An edit to a field that has since been changed in it is left out. */
  editedFrom?: Level;
}

/** A playback at one tick, for seeking. */
export interface PlaybackSnapshot {
  readonly flight: FlightSnapshot;
  /** @internal */
  readonly firstDifferentTick?: number;
}

/** Flies a recording's inputs in one level. */
export class Playback {
  readonly flight: Flight;
  /** What the last `step` gave the flight. */
  input = NO_INPUT;

  private readonly hasLevelChanged: boolean;
  private readonly changesByTick: Map<number, Change[]>;
  private readonly editsByTick: Map<number, readonly RecordedEdit[]>;
  private readonly hashesByTick: Map<number, string>;
  private decodedPaths?: readonly Path[];
  private firstDifferentTick: number | undefined;

  /** `before` is the flight of the level that led here. */
  constructor(
    level: Level,
    readonly recording: Recording,
    private readonly options: PlaybackOptions = {},
    before?: Flight,
  ) {
    const { autopilot, kept, set, save } = recording;
    const start: FlightOptions = { autopilot, kept, set };
    if (save) start.save = readSave(fromBase64(save));
    this.flight = before?.goOn(level, start) ?? new Flight(level, start);

    const { editedFrom } = options;
    const holds = (edit: RecordedEdit): boolean =>
      !editedFrom || !isOverruled(edit, editedFrom, level);
    this.hasLevelChanged = levelHash(level) !== recording.level.hash;
    this.changesByTick = changesByTick(recording);
    this.editsByTick = new Map(recording.edits.map(([tick, edits]) => [tick, edits.filter(holds)]));
    this.hashesByTick = new Map(recording.hashes);
  }

  /** From 0 to `recording.ticks`. */
  get tick(): number {
    return this.flight.ticks;
  }

  /** True at the end of this level. There may be a `sequel`. */
  get isDone(): boolean {
    return this.tick >= this.recording.ticks;
  }

  /** The rest of the recording, from the next level on. Load its `level`, and call `goOn`. */
  get sequel(): Recording | undefined {
    const [next, ...sequels] = this.recording.sequels ?? [];
    return next && { ...next, sequels };
  }

  get hasDiverged(): boolean {
    return this.firstDifferentTick !== undefined;
  }

  /** Where the named ships went when it was flown. A recording in format 1 has none. */
  get paths(): readonly Path[] {
    const { paths } = this.recording;
    return (this.decodedPaths ??= paths ? decodePaths(paths) : []);
  }

  get isOnPaths(): boolean {
    return Boolean(this.options.followsPaths) && this.hasDiverged && this.paths.length > 0;
  }

  /** Why this may not be the flight that was recorded. */
  get notice(): string | undefined {
    const tick = this.firstDifferentTick;
    const changed = `The ${this.hasLevelChanged ? 'level' : 'code'} has changed since this was recorded`;
    if (tick !== undefined) {
      const shown = this.isOnPaths ? ' The named ships are shown as they were flown.' : '';
      return `${changed}: the flight is first seen to differ at tick ${tick} (${(tick * TICK_SECONDS).toFixed(2)} s).${shown}`;
    }
    const isUnchecked = this.hashesByTick.size === 0;
    if (isUnchecked) return `${changed}, so the flight may differ.`;
    return this.hasLevelChanged ? `${changed}.` : undefined;
  }

  step(): readonly GameEvent[] {
    const { world, level, simulation } = this.flight;
    const tick = this.tick + 1;
    const edits = this.editsByTick.get(tick)?.map((edit) => replayEdit(world, level, edit));
    this.input = { ...applyChanges(this.input, this.changesByTick.get(tick) ?? []), edits };
    const events = this.flight.tick(this.input);

    const expected = this.hashesByTick.get(tick);
    if (expected && !this.hasDiverged && expected !== simulation.hash()) {
      this.firstDifferentTick = world.tick;
    }
    if (this.isOnPaths) followPaths(world, level, this.paths, tick);
    return events;
  }

  /** A playback of the `sequel`. */
  goOn(level: Level): Playback {
    return new Playback(
      level,
      this.sequel!,
      { ...this.options, editedFrom: undefined },
      this.flight,
    );
  }

  snapshot(): PlaybackSnapshot {
    return { flight: this.flight.snapshot(), firstDifferentTick: this.firstDifferentTick };
  }

  /** Goes back, or on, to one of its snapshots. */
  restore({ flight, firstDifferentTick }: PlaybackSnapshot): void {
    this.flight.restore(flight);
    this.input = flight.history.held;
    this.firstDifferentTick = firstDifferentTick;
  }
}
