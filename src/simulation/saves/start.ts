/** Starts a level's simulation, from its beginning or from a save. */
import { Variable, Variables } from '../../elements/variable';
import { createWorld } from '../../level/create-world';
import type { Level } from '../../level/level';
import { findLevel, levelHash } from '../level-identity';
import { Simulation } from '../simulation';
import { assignVariables, type VariableValues } from '../variables';
import { resume } from './resume';
import type { Save } from './save';

export interface Start {
  readonly simulation: Simulation;
  /** The kept variables as the level began. */
  readonly entry: VariableValues;
  /** True if the world came from the save, and not only the progress. */
  readonly isResumed: boolean;
  /** Why it is not exactly what was saved. */
  readonly notes: readonly string[];
}

export function startLevel(level: Level, entry: VariableValues, set: VariableValues): Start {
  const world = createWorld(level);
  assignVariables(world, { ...entry, ...set });
  return { simulation: new Simulation(world), entry, isResumed: false, notes: [] };
}

export function startFromSave(level: Level, save: Save, set: VariableValues): Start {
  const { progress, state } = save;
  function afresh(reason: string): Start {
    const note = `${reason}, so the level starts afresh, with the progress so far.`;
    return { ...startLevel(level, progress.variables, set), notes: [note] };
  }
  if (!findLevel([level], progress.level)) return afresh(`It was saved in ${progress.level.path}`);

  const { simulation } = startLevel(level, progress.variables, {});
  let changes: string[] | undefined;
  let hash: string;
  try {
    changes = resume(simulation.world, level, save);
    hash = simulation.hash();
  } catch (error) {
    // Only a resource's own code knows what its data must be like, and that may have changed.
    simulation.dispose();
    return afresh(`Its state cannot be restored (${(error as Error).message})`);
  }
  if (!changes) {
    simulation.dispose();
    return afresh('The mission has changed since it was saved');
  }

  changes.push(...mergeVariables(simulation, save));
  const hasLevelChanged = levelHash(level) !== progress.level.hash;
  if (hasLevelChanged || changes.length > 0 || ![hash, ''].includes(state.hash)) {
    changes.unshift(`The ${hasLevelChanged ? 'level' : 'code'} has changed since it was saved.`);
  }
  assignVariables(simulation.world, set);
  return { simulation, entry: entryOf(simulation, save), isResumed: true, notes: changes };
}

/** A variable that the level has stopped keeping is still progress, at the value that it had. */
function entryOf({ world }: Simulation, save: Save): VariableValues {
  const isKept = (name: string): boolean =>
    world.elements(Variable).some(({ values }) => values.name === name && values.keep === 'game');
  const loose = Object.entries(save.progress.variables).filter(([name]) => !isKept(name));
  return { ...save.entry, ...Object.fromEntries(loose) };
}

/** As with fields, one that the flight has not changed takes the level's new value, unless it is kept. */
function mergeVariables({ world }: Simulation, { progress, state }: Save): string[] {
  const [saved, initial] = [state.snapshot, state.baseline.snapshot].map(({ resources }) => {
    const values = resources.get(Variables.name);
    return values instanceof Map ? values : new Map();
  });
  const kept = new Map(Object.entries(progress.variables));

  return world.elements(Variable).flatMap(({ values: { name, value } }) => {
    if (!saved.has(name)) assignVariables(world, { [name]: kept.get(name) ?? value });
    else if (typeof saved.get(name) !== typeof value)
      return `The variable ${name} has another type, so it starts afresh.`;
    else if (!kept.has(name) && saved.get(name) === initial.get(name))
      assignVariables(world, { [name]: value });
    return [];
  });
}
