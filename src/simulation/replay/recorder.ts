import type { InputRecord } from '../../ecs/input';
import { TICKS_PER_SECOND } from '../../ecs/system';
import { LevelSettings } from '../../elements/level';
import type { Level } from '../../level/level';
import type { Simulation } from '../simulation';
import { levelHash, type Recording } from './recording';

/** Hashing reads every column, so a world bigger than this is hashed less than once a second. */
const ENTITIES_HASHED_PER_SECOND = 5000;

interface Track {
  changes: [ticksSinceLast: number, value: number][];
  changedAt: number;
  value: number;
}

/** Notes a simulation's inputs as it runs. */
export class Recorder {
  private readonly tracks = new Map<string, Track>();
  private readonly edits: Recording['edits'] = [];
  private readonly hashes: Recording['hashes'] = [];
  private nextHashTick = 1;

  constructor(private readonly simulation: Simulation) {}

  afterTick({ controls, edits }: InputRecord): void {
    const { tick, entities } = this.simulation.world;
    for (const control in controls) {
      if (!this.tracks.has(control))
        this.tracks.set(control, { changes: [], changedAt: 0, value: 0 });
    }
    for (const [control, track] of this.tracks) noteValue(track, tick, controls[control] ?? 0);
    if (edits?.length) this.edits.push([tick, edits.map((edit) => ({ ...edit }))]);

    if (tick === this.nextHashTick) {
      this.hashes.push([tick, this.simulation.hash()]);
      this.nextHashTick +=
        TICKS_PER_SECOND * Math.ceil((entities.count + 1) / ENTITIES_HASHED_PER_SECOND);
    }
  }

  /** The flight so far. It may go on afterwards. */
  finish(level: Level, path: string, autopilot: boolean): Recording {
    const { world } = this.simulation;
    const tracks = [...this.tracks].map(([control, { changes }]) => [control, [...changes]]);
    return {
      level: { path, name: world.setting(LevelSettings).name, hash: levelHash(level) },
      autopilot,
      ticks: world.tick,
      controls: Object.fromEntries(tracks),
      edits: [...this.edits],
      hashes: [
        ...this.hashes.filter(([tick]) => tick < world.tick),
        [world.tick, this.simulation.hash()],
      ],
    };
  }
}

function noteValue(track: Track, tick: number, value: number): void {
  if (value === track.value) return;
  track.changes.push([tick - track.changedAt, value]);
  track.changedAt = tick;
  track.value = value;
}
