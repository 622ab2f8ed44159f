/** A flight at one tick, as plain data that outlives the build. */
import type { Entity, World } from '../../ecs';
import { hashWorld, takeSnapshot, type Snapshot } from '../../ecs/snapshot';
import type { Level } from '../../level/level';
import type { LevelIdentity } from '../level-identity';
import type { VariableValues } from '../variables';
import { baselineOf } from './baseline';
import { withFileNames } from './file-names';
import { defaultsOf, describeParts, digestShapes, namesIn, type Schema } from './schema';

/** A saved game. It never changes, so it can be loaded any number of times. */
export interface Save {
  /** The `id` in `src/game.ts`. */
  readonly game: string;
  /** What any later version of the game can go on from: the level, and the kept variables. */
  readonly progress: { readonly level: LevelIdentity; readonly variables: VariableValues };
  /** The kept variables as the level began, for a restart. */
  readonly entry: VariableValues;
  readonly autopilot: boolean;
  readonly state: SavedState;
  /** The save from the last `<Checkpoint>` before it. That one has none of its own. */
  readonly checkpoint?: Save;
}

export interface SavedState {
  readonly snapshot: Snapshot;
  /** Tells of a change to the code that nothing else shows. Empty if it was left out. */
  readonly hash: string;
  /** What the level said when it was saved: see `Baseline`. */
  readonly baseline: { readonly snapshot: Snapshot; readonly keys: ReadonlyMap<Entity, string> };
  /** Of both snapshots. */
  readonly schema: Schema;
}

export function saveState(world: World, level: Level, isHashed = true): SavedState {
  const baseline = baselineOf(level);
  const snapshot = takeSnapshot(world);
  const resources = [...snapshot.resources.keys()];
  const schema = {
    ...namesIn(level),
    parts: describeParts(world, baseline.world),
    resources: new Map(resources.map((name) => [name, Object.keys(defaultsOf(world, name))])),
    shapes: digestShapes(level),
  };
  return {
    snapshot: withFileNames(snapshot, level),
    hash: isHashed ? hashWorld(world) : '',
    baseline: {
      snapshot: withFileNames(takeSnapshot(baseline.world), level),
      keys: baseline.keys,
    },
    schema,
  };
}
