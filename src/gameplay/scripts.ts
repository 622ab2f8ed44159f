/** How the scripts of different features know of each other. */
import { defineCache, type ElementNode, type World } from '../ecs';
import type { Condition, IsComing } from './conditions';
import { openRoster } from './roster';
import type { Step } from './step';

/** What the level writes. A rule `repeats`: a new run of it may start at any time. */
const Written = defineCache({
  create(world) {
    const scripts = world.nodes.filter(({ declaration }) => 'begin' in declaration);
    const nodes = scripts.flatMap(withAllIn);
    const rules = scripts.filter(({ declaration }) => (declaration as Condition).role === 'rule');
    return {
      nodes,
      repeating: rules.flatMap(withAllIn),
      files: [...new Set(world.nodes.flatMap(withAllIn).flatMap(filesOf))],
    };
  },
});

function withAllIn(node: ElementNode): ElementNode[] {
  return [node, ...node.children.flatMap(withAllIn)];
}

function filesOf({ declaration, values }: ElementNode): string[] {
  return Object.entries(declaration.fields).flatMap(([key, { kind }]) =>
    kind === 'file' ? ((values[key] as string | undefined) ?? []) : [],
  );
}

const Runners = defineCache<(() => readonly Step[])[]>({ create: () => [] });

/** Lets other features see a feature's runs: `running` gives their roots. Call it from a system's `start`. */
export function addScripts(world: World, running: () => readonly Step[]): void {
  const runners = world.resource(Runners);
  if (runners.push(running) === 1) openRoster(world, scriptNodes(world));
}

/** Every element of every script, at any depth. */
export function scriptNodes(world: World): readonly ElementNode[] {
  return world.resource(Written).nodes;
}

/** Every step of every run that is under way. */
export function runningSteps(world: World): Step[] {
  return world.resource(Runners).flatMap((running) => running().flatMap((run) => run.subtree));
}

/**
 * What state holds in place of a step's `file`, whose folders differ between machines: as much of
 * the end of its path as tells it from the others.
 */
export function keyOfFile(world: World, path: string | undefined): string | undefined {
  const { files } = world.resource(Written);
  const endings = path?.split('/').map((_, first, parts) => parts.slice(first).join('/'));
  return (
    endings?.findLast((ending) => files.every((file) => file === path || !endsIn(file, ending))) ??
    path
  );
}

/** The path that `keyOfFile` was given, if the level still has that file. */
export function fileOfKey(world: World, key: string | undefined): string | undefined {
  const { files } = world.resource(Written);
  return key && (files.find((file) => file === key) ?? files.find((file) => endsIn(file, key)));
}

function endsIn(path: string, ending: string): boolean {
  return `/${path}`.endsWith(`/${ending}`);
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
    world.resource(Written).repeating.some((node) => spawns(node, key, name)) || isDue(key, name);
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
