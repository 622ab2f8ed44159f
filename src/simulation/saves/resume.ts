/** Goes on from a save: exactly, or as nearly as a patch to the level or the code allows. */
import { isSameKind } from '../../ecs/data';
import type { StateResource } from '../../ecs/resources';
import { World } from '../../ecs/world';
import { restoreAllButResources, type Snapshot } from '../../ecs/snapshot';
import type { Level } from '../../level/level';
import { levelHash } from '../level-identity';
import { Baseline, baselineOf } from './baseline';
import { Changes } from './changes';
import { withFilePaths } from './file-names';
import { Migration } from './migrate';
import { Patch } from './patch';
import type { Save } from './save';
import { defaultsOf, digestShapes, namesIn, type Schema } from './schema';

/** The entities would make no sense at another point of the mission. */
const MISSION = 'Mission';
/** It starts afresh with no harm. */
const PHYSICS = 'Physics';

/**
 * Puts a saved state into a world that has just been started from the level, and says what had to
 * change. Gives nothing if the mission no longer fits, and the world is then of no use.
 */
export function resume(
  world: World,
  level: Level,
  { state, progress }: Save,
): string[] | undefined {
  const isEdited = levelHash(level) !== progress.level.hash;
  const { schema } = state;
  const after = baselineOf(level);
  const migration = new Migration(schema, after.world, namesIn(level));
  function restore(target: World, snapshot: Snapshot, changes: Changes): World {
    for (const part of migration.parts.values()) target.storage.table(part);
    restoreAllButResources(target, migration.apply(snapshot, changes));
    return target;
  }

  const changes = new Changes();
  changes.touchesBodies = schema.shapes !== digestShapes(level);
  const before = restore(new World(), withFilePaths(state.baseline.snapshot, level), new Changes());
  const snapshot = withFilePaths(state.snapshot, level);
  restore(world, snapshot, changes);
  const removed = new Patch(
    world,
    new Baseline(before, state.baseline.keys),
    after,
    changes,
  ).apply();

  const resources = resourcesThatFit(world, snapshot, schema, changes);
  if (!resources) return undefined;
  world.resources.restore(resources);
  for (const name of isEdited ? resources.keys() : []) {
    const resource = world.resources.named(name)!;
    resource.afterPatch?.(world.resource(resource), world, removed);
  }
  return changes.sentences;
}

function resourcesThatFit(
  world: World,
  snapshot: Snapshot,
  schema: Schema,
  changes: Changes,
): Map<string, unknown> | undefined {
  const fitting = new Map<string, unknown>();
  for (const [name, saved] of snapshot.resources) {
    const resource = world.resources.named(name);
    if (name === PHYSICS && changes.touchesBodies) continue;

    if (!resource) changes.note('Dropped, as the code no longer has them', name);
    else if (fits(resource, saved, world))
      fitting.set(name, withNewKeys(saved, defaultsOf(world, name), schema.resources.get(name)));
    else if (name === MISSION) return undefined;
    else changes.note('Started afresh', name);
  }
  return fitting;
}

/** Code that now makes a map of what was an array would fail at its first use of the old value. */
function fits(resource: StateResource, saved: unknown, world: World): boolean {
  if (resource.fits) return resource.fits(saved, world);
  return resource.save !== undefined || isSameKind(saved, world.resource(resource));
}

function withNewKeys(saved: unknown, defaults: object, known: readonly string[] = []): unknown {
  const added = Object.entries(defaults).filter(([key]) => !known.includes(key));
  return added.length > 0 ? { ...Object.fromEntries(added), ...(saved as object) } : saved;
}
