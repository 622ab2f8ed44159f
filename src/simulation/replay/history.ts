/** What a flight remembers for its recording. It never changes, so a snapshot only points at it. */
import { NO_INPUT, type InputRecord } from '../../ecs/input';
import { TICKS_PER_SECOND } from '../../ecs/system';
import type { Level } from '../../level/level';
import { Log } from '../log';
import type { Simulation } from '../simulation';
import { changesBetween, recordControls, type Change } from './controls';
import { encodePaths, isSampleDue, takeSample, type Sample } from './paths';
import type { RecordedEdit } from './recorded-edits';
import type { Recording } from './recording';

/** Hashing reads every column, so a world bigger than this is hashed less than once a second. */
const ENTITIES_HASHED_PER_SECOND = 5000;

/** Its ticks count from where the flight began, which after a load is not the level's start. */
export interface History {
  readonly ticks: number;
  readonly held: InputRecord;
  readonly changes: Log<[tick: number, changes: Change[]]>;
  readonly edits: Log<[tick: number, edits: RecordedEdit[]]>;
  readonly hashes: Log<[tick: number, hash: string]>;
  readonly nextHashTick: number;
  readonly samples: Log<Sample>;
}

export function beginHistory({ world }: Simulation, level: Level): History {
  return {
    ticks: 0,
    held: NO_INPUT,
    changes: Log.empty(),
    edits: Log.empty(),
    hashes: Log.empty(),
    nextHashTick: 1,
    samples: Log.empty<Sample>().append(takeSample(world, level, 0)),
  };
}

/** The history with one more tick, which the simulation has just flown. */
export function extendHistory(
  history: History,
  simulation: Simulation,
  level: Level,
  input: InputRecord,
  newEdits: RecordedEdit[],
): History {
  const { world } = simulation;
  const ticks = history.ticks + 1;
  let { held, changes, edits, hashes, nextHashTick, samples } = history;

  const newChanges = changesBetween(held, input);
  if (newChanges.length > 0) {
    changes = changes.append([ticks, newChanges]);
    held = world.input.snapshot();
  }
  if (newEdits.length > 0) edits = edits.append([ticks, newEdits]);

  if (ticks === nextHashTick) {
    hashes = hashes.append([ticks, simulation.hash()]);
    const seconds = Math.ceil((world.entities.count + 1) / ENTITIES_HASHED_PER_SECOND);
    nextHashTick += seconds * TICKS_PER_SECOND;
  }
  if (isSampleDue(ticks, samples.last!)) {
    samples = samples.append(takeSample(world, level, ticks, samples.last));
  }
  return { ticks, held, changes, edits, hashes, nextHashTick, samples };
}

export function recordHistory(
  history: History,
  simulation: Simulation,
  level: Level,
): Pick<Recording, 'ticks' | 'controls' | 'seats' | 'edits' | 'hashes' | 'paths'> {
  const { ticks } = history;
  const hashes = history.hashes.slice().filter(([tick]) => tick < ticks);
  const samples = history.samples.slice().filter(({ tick }) => tick < ticks);
  return {
    ticks,
    ...recordControls(history.changes.slice()),
    edits: history.edits.slice(),
    hashes: [...hashes, [ticks, simulation.hash()]],
    paths: encodePaths([...samples, takeSample(simulation.world, level, ticks, samples.at(-1))]),
  };
}
