import { basename, isAbsolute } from 'pathe';
import type { World } from '../ecs';
import type { GameEvent } from '../ecs/events';
import { NO_INPUT, type InputRecord } from '../ecs/input';
import { TICKS_PER_SECOND } from '../ecs/system';
import { LevelSettings } from '../elements/level';
import { createWorld } from '../level/create-world';
import type { Level } from '../level/level';
import { levelHash, type LevelLocation, type Recording } from './replay/recording';
import { makeReport, reportEvents, type EventReport, type Report } from './report';
import { Simulation } from './simulation';

export interface FlightOptions {
  /** Lets a pilot that follows the mission fly the player's ship. */
  autopilot?: boolean;
}

/** Hashing reads every column, so a world bigger than this is hashed less than once a second. */
const ENTITIES_HASHED_PER_SECOND = 5000;

/** How one control has moved. */
interface Track {
  changes: [ticksSinceLast: number, value: number][];
  changedAt: number;
}

/** One run of a level, which remembers its inputs and events. The page and the commands fly these. */
export class Flight {
  readonly world: World;
  readonly simulation: Simulation;

  private readonly events: EventReport[] = [];
  private readonly tracks = new Map<string, Track>();
  private readonly edits: Recording['edits'] = [];
  private readonly hashes: Recording['hashes'] = [];
  private nextHashTick = 1;

  constructor(
    readonly level: Level,
    private readonly options: FlightOptions = {},
  ) {
    this.world = createWorld(level);
    this.simulation = new Simulation(this.world);
    if (options.autopilot) this.simulation.engageAutopilot();
  }

  tick(input: InputRecord = NO_INPUT): readonly GameEvent[] {
    const events = this.simulation.tick(input);
    this.record(input);
    for (const event of reportEvents(events)) this.events.push(event);
    return events;
  }

  /** The state now, with the events so far, less the first `eventsToSkip`. */
  report(eventsToSkip = 0): Report {
    return makeReport(this.simulation, this.events.slice(eventsToSkip));
  }

  /** The flight so far, which may go on. `location` is where a replay will look for the level. */
  recording(location: LevelLocation = { path: withoutOwner(this.level.path) }): Recording {
    const { world, level } = this;
    const tracks = [...this.tracks].map(([control, { changes }]) => [control, [...changes]]);
    const earlierHashes = this.hashes.filter(([tick]) => tick < world.tick);
    return {
      level: { ...location, name: world.setting(LevelSettings).name, hash: levelHash(level) },
      autopilot: this.options.autopilot ?? false,
      ticks: world.tick,
      controls: Object.fromEntries(tracks),
      edits: [...this.edits],
      hashes: [...earlierHashes, [world.tick, this.simulation.hash()]],
    };
  }

  dispose(): void {
    this.simulation.dispose();
  }

  private record({ controls, edits }: InputRecord): void {
    const { tick, entities } = this.world;
    for (const control in controls) {
      if (!this.tracks.has(control)) this.tracks.set(control, { changes: [], changedAt: 0 });
    }
    for (const [control, track] of this.tracks) {
      const value = controls[control] ?? 0;
      if (value === (track.changes.at(-1)?.[1] ?? 0)) continue;
      track.changes.push([tick - track.changedAt, value]);
      track.changedAt = tick;
    }
    if (edits?.length) this.edits.push([tick, edits.map((edit) => ({ ...edit }))]);

    if (tick === this.nextHashTick) {
      this.hashes.push([tick, this.simulation.hash()]);
      this.nextHashTick +=
        TICKS_PER_SECOND * Math.ceil((entities.count + 1) / ENTITIES_HASHED_PER_SECOND);
    }
  }
}

/** The folders of a level outside the game may bear its author's name. */
function withoutOwner(path: string): string {
  return isAbsolute(path) || path.startsWith('../') ? basename(path) : path;
}
