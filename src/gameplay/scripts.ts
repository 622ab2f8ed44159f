/** How the scripts of different features know of each other. */
import { defineCache, type ElementNode, type World } from '../ecs';
import type { IsComing } from './conditions';
import { openRoster } from './roster';
import type { Step } from './step';

/** The scripts that one feature runs. */
export interface ScriptSource {
  /** As the level writes them. */
  readonly nodes: readonly ElementNode[];
  /** True if a new run of one of them may start at any time. */
  readonly repeats: boolean;
  /** The root of each run that is under way. */
  running(): readonly Step[];
}

const Sources = defineCache<(ScriptSource & { all: ElementNode[] })[]>({ create: () => [] });

/** Makes a feature's scripts known to the others. Call it from a system's `start`. */
export function addScripts(world: World, source: ScriptSource): void {
  const all = source.nodes.flatMap(withAllIn);
  world.resource(Sources).push({ ...source, all });
  if (all.length > 0) openRoster(world, all);
}

function withAllIn(node: ElementNode): ElementNode[] {
  return [node, ...node.children.flatMap(withAllIn)];
}

/** Every element of every script, at any depth. */
export function scriptNodes(world: World): ElementNode[] {
  return world.resource(Sources).flatMap(({ all }) => all);
}

/** Every step of every run that is under way. */
export function runningSteps(world: World): Step[] {
  return world
    .resource(Sources)
    .flatMap((source) => source.running().flatMap((run) => run.subtree));
}

/**
 * Tells what can be spawned before `step` is met, so that a goal neither gives up too soon nor
 * waits for ever. Whatever a rule spawns always can.
 */
export function comingBefore(world: World, step: Step): IsComing {
  return comingDespite(world, step, []);
}

/** As `comingBefore`, but only what a run that is under way will spawn. */
export function dueBefore(world: World, step: Step): IsComing {
  return dueDespite(world, step, []);
}

function comingDespite(world: World, step: Step, stalled: readonly Step[]): IsComing {
  const isDue = dueDespite(world, step, stalled);
  return (key, name) =>
    world
      .resource(Sources)
      .some(({ repeats, all }) => repeats && all.some((node) => spawns(node, key, name))) ||
    isDue(key, name);
}

/**
 * `stalled` are the steps that wait for this one: if a spawn needs any of them to be met first, the
 * scripts are waiting for each other.
 */
function dueDespite(world: World, step: Step, stalled: readonly Step[]): IsComing {
  const waiting = [...stalled, step];
  return (key, name) =>
    runningSteps(world)
      .filter((spawn) => !spawn.isOver && spawns(spawn.node, key, name))
      .filter((spawn) => !spawn.lineage.some((holder) => step.sequel.includes(holder)))
      .some((spawn) => stepsBefore(spawn).every((earlier) => canBeMet(world, earlier, waiting)));
}

function spawns({ declaration, values }: ElementNode, key: string, name: string): boolean {
  return values[key] === name && declaration.fields[key].kind === 'name';
}

/** Those that its own script, and each script that holds that one, must get past first. */
function stepsBefore(step: Step): Step[] {
  return step.lineage.flatMap((holder) => {
    const script = holder.parent?.script ?? [];
    return script.slice(0, Math.max(0, script.indexOf(holder)));
  });
}

/** A step that has not begun gets the benefit of the doubt, and is asked again once it has. */
function canBeMet(world: World, step: Step, stalled: readonly Step[]): boolean {
  if (step.status !== 'open') return step.status === 'ahead' || step.status === 'met';
  if (stalled.includes(step)) return false;
  // Runs of one rule may wait for each other in any number of ways, too many to follow.
  if (step.isInRule) return true;

  const { goal, children, missingNames } = step;
  const isComing = comingDespite(world, step, stalled);
  if (!missingNames.every((name) => isComing('name', name))) return false;
  if (goal!.isPossible && !goal!.isPossible(isComing)) return false;

  const prospects = children
    .filter(({ status }) => status !== 'dropped')
    .map((child) => canBeMet(world, child, stalled));
  return goal!.isMetByAny ? prospects.includes(true) : !prospects.includes(false);
}
