import { defineEvent, TICK_SECONDS, type ElementNode, type World } from '../../ecs';
import type { Element } from '../../ecs/element';
import { findNamed, PLAYER } from '../conditions';
import type { Condition, Goal, GoalFields, IsComing, Verdict } from '../conditions';

/** The family of scripts that run beside the mission's own. */
export const SIDE_SCRIPT = 'side script';

/** A step is `dropped` when the one that holds it ends first. */
export type Status = 'ahead' | 'open' | 'met' | 'failed' | 'dropped';

export const GoalEnded = defineEvent<{ text: string; status: Status }>('goal', {
  reported: ['text', 'status'],
});

/** One element of a mission, and how far it has come. Each runs at most once. */
export class Step {
  readonly children: readonly Step[];
  status: Status = 'ahead';
  /** Why it failed. */
  reason = '';
  beganAt = 0;
  goal?: Goal;

  constructor(
    private readonly world: World,
    readonly node: ElementNode,
    readonly parent?: Step,
  ) {
    this.children = node.children.map((child) => new Step(world, child, this));
  }

  /** Its line in the list of objectives; empty for none. Side scripts list only what they word. */
  get text(): string {
    if (this.element.family !== 'condition') return '';
    return this.settings.text ?? (this.isOnTheSide ? '' : (this.goal?.text ?? ''));
  }

  get isOnTheSide(): boolean {
    return this.lineage.some((step) => step.element.family === SIDE_SCRIPT);
  }

  /** Infinity with no time limit. */
  get secondsLeft(): number {
    return (this.settings.within ?? Infinity) - (this.world.tick - this.beganAt) * TICK_SECONDS;
  }

  get isOver(): boolean {
    return this.status !== 'ahead' && this.status !== 'open';
  }

  /** The goal, while it is open and all the entities that it needs are there. */
  get liveGoal(): Goal | undefined {
    return this.status === 'open' && this.missingNames.length === 0 ? this.goal : undefined;
  }

  /** This step, its parent and so on up to the mission. */
  get lineage(): Step[] {
    return [this, ...(this.parent?.lineage ?? [])];
  }

  /** This step and all those in it, as the level writes them. */
  get subtree(): Step[] {
    return [this, ...this.children.flatMap((child) => child.subtree)];
  }

  /** The children that take turns, if it is a script: all but the side scripts. */
  get script(): Step[] {
    if (!this.element.holds.includes('action')) return [];
    return this.children.filter((child) => child.element.family !== SIDE_SCRIPT);
  }

  /** The steps that wait for this one to be met. */
  get sequel(): Step[] {
    if (!this.parent) return [];
    const { script, sequel } = this.parent;
    return script.includes(this) ? [...script.slice(script.indexOf(this) + 1), ...sequel] : sequel;
  }

  /** The entities that its goal needs, and that are gone or not there yet. */
  get missingNames(): string[] {
    return (this.goal?.needs ?? []).filter((name) => findNamed(this.world, name) === undefined);
  }

  /** Begins the step if need be, and judges it for this tick. */
  advance(): Verdict {
    if (this.status === 'ahead') this.begin();
    if (this.status === 'open') this.settle(this.judge());
    if (this.status === 'open' || this.status === 'met') return this.status;
    return { failed: this.reason };
  }

  private get element(): Element {
    return this.node.declaration as Element;
  }

  private get settings(): ElementNode<GoalFields>['values'] {
    return (this.node as ElementNode<GoalFields>).values;
  }

  private begin(): void {
    this.status = 'open';
    this.beganAt = this.world.tick;
    this.goal = (this.element as Condition).begin(this.world, this.node);
  }

  private judge(): Verdict {
    const missing = this.missingNames;
    if (missing.includes(PLAYER)) return { failed: 'There is no player.' };
    const gone = missing.find((name) => !comingBefore(this)('name', name));
    if (gone !== undefined) return { failed: `${gone} is gone.` };

    const verdict = missing.length > 0 ? 'open' : this.goal!.judge();
    return verdict === 'open' && this.secondsLeft <= 0 ? { failed: 'Out of time.' } : verdict;
  }

  private settle(verdict: Verdict): void {
    if (verdict === 'open') return;
    this.status = verdict === 'met' ? 'met' : 'failed';
    if (verdict !== 'met') this.reason = verdict.failed;
    if (this.text) this.world.emit(GoalEnded, { text: this.text, status: this.status });
    this.close();
  }

  private close(): void {
    this.goal?.end?.();
    for (const child of this.children.filter(({ isOver }) => !isOver)) {
      child.status = 'dropped';
      child.close();
    }
  }
}

/**
 * Tells what can be spawned before `step` is met, so that a goal neither gives up too soon nor
 * waits for ever. `stalled` are the steps that wait for this one:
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
