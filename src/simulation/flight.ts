import { toBase64 } from '@exodus/bytes/base64.js';
import { arePlayersLost } from '../components/seated';
import type { World } from '../ecs';
import { eventsOfType, type GameEvent } from '../ecs/events';
import { NO_INPUT, type InputRecord } from '../ecs/input';
import { takeSnapshot, type Snapshot } from '../ecs/snapshot';
import { CheckpointReached, exitTaken } from '../elements/exit';
import type { Level } from '../level/level';
import { game } from './game-setup';
import { identify, withoutOwner, type Locate } from './level-identity';
import { Log } from './log';
import { beginHistory, extendHistory, recordHistory, type History } from './replay/history';
import { recordEdit } from './replay/recorded-edits';
import type { Recording } from './replay/recording';
import { makeReport, reportEvents, type EventReport, type Report } from './report';
import { saveState, type Save } from './saves/save';
import { writeSave } from './saves/save-file';
import { startFromSave, startLevel } from './saves/start';
import type { Simulation } from './simulation';
import { keptVariables, type VariableValues } from './variables';

/** How a flight starts. */
export interface FlightOptions {
  /** Lets a pilot that follows the mission fly the player's ship. */
  autopilot?: boolean;
  /** The kept variables from earlier levels. */
  kept?: VariableValues;
  /** Values for this level's variables, in place of what they would start at. */
  set?: VariableValues;
  /** Goes on from this, even if the level or the code has changed: see `Flight.notes`. */
  save?: Save;
}

/** A flight at one tick, for going back to. It shares the flight's history, and never changes. */
export interface FlightSnapshot {
  readonly world: Snapshot;
  /** @internal */
  readonly history: History;
  /** @internal */
  readonly events: Log<EventReport>;
  /** @internal */
  readonly checkpoint?: Save;
}

/** One run of a level, which remembers its inputs and events. The page and the commands fly these. */
export class Flight {
  readonly world: World;
  readonly simulation: Simulation;
  /** For the player: why a flight from a save is not exactly what was saved. Empty if it is. */
  readonly notes: readonly string[];
  /** The save from the last `<Checkpoint>` in this level. */
  checkpoint?: Save;

  private readonly entry: VariableValues;
  private readonly set: VariableValues;
  /** Where a flight that did not begin with its level began. */
  private readonly start?: Save;
  private startFile?: string;
  private history: History;
  private events = Log.empty<EventReport>();
  /** The recordings of the levels that led here, each with the path that it was loaded from. */
  private earlier = Log.empty<Recording>();

  constructor(
    readonly level: Level,
    { autopilot = false, kept = {}, set = {}, save }: FlightOptions = {},
  ) {
    const start = save ? startFromSave(level, save, set) : startLevel(level, kept, set);
    this.simulation = start.simulation;
    this.world = start.simulation.world;
    this.notes = start.notes;
    this.entry = { ...start.entry, ...kept };
    this.set = set;
    if (autopilot || save?.autopilot) this.simulation.engageAutopilot();

    this.history = beginHistory(this.simulation, level);
    if (!start.isResumed) return;
    this.start = this.save();
    this.checkpoint = save?.checkpoint;
    this.noteCheckpoint(this.world.eventLog.thisTick);
  }

  /** How many have been flown, which after a load is fewer than `world.tick`. */
  get ticks(): number {
    return this.history.ticks;
  }

  /** The values that `<Variable keep="game">` carries on, whether or not this level declares them. */
  get kept(): VariableValues {
    return keptVariables(this.world, this.entry);
  }

  /** The path of the level that a `<GoTo>` has asked for. Load it, and call `goOn`. */
  get nextLevel(): string | undefined {
    // Each level takes a tick, so that levels that lead straight to each other use up time.
    return this.world.tick > 0 ? exitTaken(this.world, this.level.exits)?.path : undefined;
  }

  /** True once the level is won or lost, and leads to no other. */
  get isOver(): boolean {
    return this.world.outcome !== 'running' && !exitTaken(this.world, this.level.exits);
  }

  /** True once the level is lost, or every player's ship is gone for good from one that goes on. */
  get isLost(): boolean {
    const { world } = this;
    if (world.outcome !== 'running') return world.outcome === 'lose' && this.isOver;
    return arePlayersLost(world);
  }

  tick(input: InputRecord = NO_INPUT): readonly GameEvent[] {
    const { simulation, world, level } = this;
    const edits = input.edits?.map((edit) => recordEdit(world, level, edit)) ?? [];
    const events = simulation.tick(input);
    this.history = extendHistory(this.history, simulation, level, input, edits);
    for (const event of reportEvents(events)) this.events = this.events.append(event);
    this.noteCheckpoint(events);
    return events;
  }

  /** A flight of the next level, which has this one's kept variables, events and recording. */
  goOn(level: Level, options: FlightOptions = {}): Flight {
    const next = new Flight(level, { autopilot: this.autopilot, kept: this.kept, ...options });
    next.events = this.events;
    next.earlier = this.earlier.append(this.recordLevel());
    return next;
  }

  /** A new flight from the level's start, with the variables that came into it. */
  restart(level = this.level): Flight {
    return new Flight(level, { autopilot: this.autopilot, kept: this.entry, set: this.set });
  }

  snapshot(): FlightSnapshot {
    const { history, events, checkpoint } = this;
    return { world: this.simulation.snapshot(), history, events, checkpoint };
  }

  /** Goes back, or on, to one of its snapshots. The events and the recording are as they were then. */
  restore(snapshot: FlightSnapshot): void {
    this.simulation.restore(snapshot.world);
    this.history = snapshot.history;
    this.events = snapshot.events;
    this.checkpoint = snapshot.checkpoint;
  }

  /** Becomes what another flight of the level is now. It is quicker than restoring a snapshot. */
  copy({ world, history, events, checkpoint }: Flight): void {
    this.restore({ world: takeSnapshot(world, true), history, events, checkpoint });
  }

  /** For `writeSave`, or for a new flight. In a large world, the hash is most of the work. */
  save(locate: Locate = withoutOwner, { isHashed = true } = {}): Save {
    return {
      game: game.id,
      progress: { level: identify(this.level, locate), variables: this.kept },
      entry: this.entry,
      autopilot: this.autopilot,
      state: saveState(this.world, this.level, isHashed),
      checkpoint: this.checkpoint,
    };
  }

  /** The state now, with the events so far, less the first `eventsToSkip`. */
  report(eventsToSkip = 0): Report {
    return makeReport(this.simulation, this.level, this.events.slice(eventsToSkip));
  }

  /** The flight so far, through every level. `locate` says where a replay will look for each. */
  recording(locate: Locate = withoutOwner): Recording {
    const [first, ...sequels] = [...this.earlier.slice(), this.recordLevel()].map((each) => ({
      ...each,
      level: { ...each.level, ...locate(each.level.path) },
    }));
    return sequels.length > 0 ? { ...first, sequels } : first;
  }

  dispose(): void {
    this.simulation.dispose();
  }

  private get autopilot(): boolean {
    return this.simulation.hasAutopilot;
  }

  private recordLevel(): Recording {
    const { level, autopilot, start } = this;
    const save = start && (this.startFile ??= toBase64(writeSave(start)));
    return {
      level: identify(level, (path) => ({ path })),
      autopilot,
      ...(save ? { save } : { kept: this.entry, set: this.set }),
      ...recordHistory(this.history, this.simulation, level),
    };
  }

  private noteCheckpoint(events: readonly GameEvent[]): void {
    const isReached = eventsOfType(events, CheckpointReached).length > 0;
    if (!isReached || this.world.outcome === 'lose') return;
    this.checkpoint = { ...this.save(), checkpoint: undefined };
  }
}
