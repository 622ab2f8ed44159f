/** What can still be spawned, so that a goal neither gives up too soon nor waits for ever. */
import type { IsComing } from '../conditions';
import type { Step } from './step';

/**
 * Tells what can be spawned before `step` is met. `stalled` are the steps that wait for this one:
 * if a spawn needs any of them to be met first, the scripts are waiting for each other.
 */
export function comingBefore(step: Step, stalled: readonly Step[] = []): IsComing {
  const waiting = [...stalled, step];
  return (key, name) =>
    step.lineage
      .at(-1)!
      .subtree.filter((spawn) => !spawn.isOver && spawn.node.values[key] === name)
      .filter((spawn) => !spawn.lineage.some((holder) => step.sequel.includes(holder)))
      .some((spawn) => stepsBefore(spawn).every((earlier) => canBeMet(earlier, waiting)));
}

/** Those that its own script, and each script that holds that one, must get past first. */
function stepsBefore(step: Step): Step[] {
  return step.lineage.flatMap((holder) => {
    const script = holder.parent?.script ?? [];
    return script.slice(0, Math.max(0, script.indexOf(holder)));
  });
}

/** A step that has not begun gets the benefit of the doubt, and is asked again once it has. */
function canBeMet(step: Step, stalled: readonly Step[]): boolean {
  if (step.status !== 'open') return step.status === 'ahead' || step.status === 'met';
  if (stalled.includes(step)) return false;

  const { goal, children, missingNames } = step;
  const isComing = comingBefore(step, stalled);
  if (!missingNames.every((name) => isComing('name', name))) return false;
  if (goal!.isPossible && !goal!.isPossible(isComing)) return false;

  const prospects = children.map((child) => canBeMet(child, stalled));
  return goal!.isMetByAny ? prospects.includes(true) : !prospects.includes(false);
}
