/** Runs scripts: those of missions and of rules alike. */
import { Respawn } from '../components/player';
import { arePlayersLost, isSeatLost, seatNamed, seatsOf } from '../components/seated';
import { sightingOf } from '../components/sighting';
import { defineEvent, NO_ENTITY, TICK_SECONDS } from '../ecs';
import type { ElementNode, Entity, EntityRef, World } from '../ecs';
import { copyData } from '../ecs/data';
import { EVENT_PARTIES, fillIn, type ScriptEvent, type Sighting } from '../ecs/expression';
import { reportFault } from '../ecs/faults';
import { defaultValues } from '../ecs/values';
import { findNamed, PLAYER, SCRIPT_FAMILIES } from './conditions';
import type { Condition, Goal, GoalFields, Verdict } from './conditions';
import { goalForEachPlayer, isForEachPlayer, type Attempt } from './each-player';
import { resultOf } from './ending';
import { comingBefore } from './scripts';

const STATUSES = ['ahead', 'open', 'met', 'failed', 'dropped'] as const;

/** A step is `dropped` when the one that holds it ends first, or takes another branch. */
export type Status = (typeof STATUSES)[number];

/** Sent when a goal that is listed as an objective is met or fails. */
export const GoalEnded = defineEvent<{ text: string; status: Status }>('goal', {
  reported: ['text', 'status'],
  types: { text: 'text', status: 'text' },
});

/** All that a step remembers. */
interface StepState {
  status: Status;
  /** Ticks. A step that never began has neither. */
  beganAt?: number;
  endedAt?: number;
  /** Why it failed. */
  reason?: string;
  /** Its line in the list of objectives as it ended. */
  text?: string;
  /** The `state` that its tag declares. */
  self?: Record<string, unknown>;
  /** For a goal that runs once for each seat. */
  attempts?: Attempt[];
}

/** A script's progress as plain data: each of its steps, as the level writes them. */
export type SavedScript = readonly StepState[];

/** One element in one run of a script, and how far it has come. */
export class Step {
  readonly children: readonly Step[];
  /** While it is open. It holds no state, and a restore makes it again. */
  goal?: Goal;

  private state: StepState = { status: 'ahead' };

  constructor(
    private readonly world: World,
    readonly node: ElementNode,
    readonly parent?: Step,
    /** In a run of an `<On>`: what started it. */
    readonly event?: ScriptEvent,
  ) {
    this.children = node.children.map((child) => new Step(world, child, this, event));
  }

  get status(): Status {
    return this.state.status;
  }

  /** Why it failed. */
  get reason(): string {
    return this.state.reason ?? '';
  }

  get hasBegun(): boolean {
    return this.state.beganAt !== undefined;
  }

  /** The tick in which the script came to it. */
  get beganAt(): number {
    return this.state.beganAt ?? 0;
  }

  get endedAt(): number | undefined {
    return this.state.endedAt;
  }

  /** Its declared state, once it has begun. */
  get self(): Readonly<Record<string, unknown>> | undefined {
    return this.state.self;
  }

  /** Its line in the list of objectives; empty for none. Side scripts list only what they word. */
  get text(): string {
    if (this.status !== 'open' || this.element.family !== 'condition') return this.state.text ?? '';
    const { text } = this.settings;
    if (text !== undefined) return fillIn(this.world, text, this.event);
    return this.isOnTheSide ? '' : (this.goal?.text ?? '');
  }

  /** True in a script whose end wins nothing: a `<When>` or a rule. */
  get isOnTheSide(): boolean {
    return this.element.role !== undefined || (this.parent?.isOnTheSide ?? false);
  }

  get isInRule(): boolean {
    return this.root.element.role === 'rule';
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
    return this.missingNames.length === 0 ? this.goal : undefined;
  }

  /** The mission or the rule. */
  get root(): Step {
    return this.parent?.root ?? this;
  }

  /** This step, its parent and so on up to the root. */
  get lineage(): Step[] {
    return [this, ...(this.parent?.lineage ?? [])];
  }

  /** This step and all those in it, as the level writes them. */
  get subtree(): Step[] {
    return [this, ...this.children.flatMap((child) => child.subtree)];
  }

  /** The children that take turns, if it is a script: its goals and actions. */
  get script(): Step[] {
    if (!this.element.holds.includes('action')) return [];
    return this.children.filter((child) => SCRIPT_FAMILIES.includes(child.element.family));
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

  /** The living entity that a field with `orEvent` names. */
  find(name: string): Entity | undefined {
    if (!EVENT_PARTIES.includes(name)) return this.world.find(name);
    const party = this.event?.fields[name.slice('event.'.length)] as EntityRef | undefined;
    return this.world.resolve(party ?? NO_ENTITY);
  }

  /** Where that entity is; for a party to the event that is gone, where it was then. */
  sight(name: string): Sighting | undefined {
    const entity = this.find(name);
    if (entity !== undefined) return sightingOf(this.world, entity);
    return EVENT_PARTIES.includes(name) ? this.event?.sightings[name] : undefined;
  }

  /** Begins the step if need be, and judges it for this tick. If its code throws, it fails. */
  advance(): Verdict {
    const wasOver = this.isOver;
    try {
      if (this.status === 'ahead') this.begin();
      if (this.status === 'open') this.settle(this.judge());
    } catch (cause) {
      const failed = `<${this.element.tag}> went wrong: ${cause instanceof Error ? cause.message : cause}`;
      reportFault(this.world, this.node.place, failed, cause);
      this.goal = undefined;
      this.settle({ failed });
    }
    if (!wasOver) this.world.tracer?.(this.element, this.node.place, this.state);
    if (this.status === 'open' || this.status === 'met') return this.status;
    return { failed: this.reason };
  }

  /** Advances its goals and actions in turn, as far as they go in this tick. */
  runScript(): Verdict {
    for (const step of this.script) {
      if (this.isHalted) return 'open';
      const verdict = step.advance();
      if (verdict !== 'met') return verdict;
    }
    return 'met';
  }

  /** Gives up the step and all in it, unless it is over. */
  drop(): void {
    if (this.isOver) return;
    this.state.status = 'dropped';
    this.close();
  }

  /** Readies the step and all in it to run again. */
  reset(): void {
    this.drop();
    for (const step of this.subtree) step.state = { status: 'ahead' };
  }

  /** The progress of this step and all in it. */
  save(): SavedScript {
    return this.subtree.map((step) => copyData(step.state));
  }

  /** Takes what a step of the same `shapeOf` saved. State that was not so declared then gets its default. */
  restore(saved: SavedScript): void {
    const steps = this.subtree;
    if (saved.length !== steps.length || !saved.every(({ status }) => STATUSES.includes(status))) {
      throw new Error(`the progress of <${this.element.tag}> is not that of its steps`);
    }
    steps.forEach((step, index) => {
      const state = copyData(saved[index]);
      step.state = { ...state, self: state.self && step.createSelf(state.self) };
    });
    for (const step of steps) step.goal = step.status === 'open' ? step.createGoal() : undefined;
  }

  private get element(): Condition {
    return this.node.declaration as Condition;
  }

  private get settings(): ElementNode<GoalFields>['values'] {
    return (this.node as ElementNode<GoalFields>).values;
  }

  /** Rules see out the tick in which the level ends, so that nothing that happened in it is lost. */
  private get isHalted(): boolean {
    const { world } = this;
    return world.outcome !== 'running' && !(this.isInRule && resultOf(world)?.time === world.time);
  }

  private begin(): void {
    this.state = { status: 'open', beganAt: this.world.tick, self: this.createSelf() };
    this.goal = this.createGoal();
    this.goal.start?.();
  }

  private createSelf(saved: Record<string, unknown> = {}): Record<string, unknown> {
    const { state } = this.element;
    const self: Record<string, unknown> = copyData(defaultValues(state));
    for (const [key, field] of Object.entries(state)) {
      if (field.kind === 'entity') self[key] = NO_ENTITY;
      const mayVary = field.optional || field.kind === 'literal' || self[key] === undefined;
      if (key in saved && (mayVary || typeof saved[key] === typeof self[key]))
        self[key] = saved[key];
    }
    return self;
  }

  private createGoal(): Goal {
    const { world, node, state } = this;
    if (!isForEachPlayer(world, node)) return this.element.begin(world, node, state.self!, this);
    state.attempts = seatsOf(world).map((seat) => {
      const { verdict = 'open', self } = state.attempts?.[seat] ?? {};
      return { verdict, self: this.createSelf(self) };
    });
    return goalForEachPlayer(world, this, state.attempts);
  }

  private judge(): Verdict {
    const missing = this.missingNames;
    const lost = missing.filter((name) => !willRespawn(this.world, name));
    if (lost.includes(PLAYER)) return { failed: 'There is no player.' };
    const gone = lost.find((name) => !comingBefore(this.world, this)('name', name));
    if (gone !== undefined) return { failed: `${gone} is gone.` };

    const verdict = missing.length > 0 ? 'open' : this.goal!.judge();
    return verdict === 'open' && this.secondsLeft <= 0 ? { failed: 'Out of time.' } : verdict;
  }

  private settle(verdict: Verdict): void {
    if (verdict === 'open') return;
    const { text, state } = this;
    state.status = verdict === 'met' ? 'met' : 'failed';
    state.endedAt = this.world.tick;
    if (verdict !== 'met') state.reason = verdict.failed;
    if (text) {
      state.text = text;
      this.world.emit(GoalEnded, { text, status: state.status });
    }
    this.close();
  }

  private close(): void {
    const { goal } = this;
    this.goal = undefined;
    goal?.end?.();
    for (const child of this.children) child.drop();
  }
}

function willRespawn(world: World, name: string): boolean {
  if (world.elements(Respawn).length === 0) return false;
  if (name === PLAYER) return !arePlayersLost(world);
  const seat = seatNamed(world, name);
  return seat !== undefined && !isSeatLost(world, seat);
}

/** A script's tags and how they nest. Saved progress fits any script of the same shape. */
export function shapeOf({ declaration, children }: ElementNode): string {
  return declaration.tag + (children.length > 0 ? `(${children.map(shapeOf).join(' ')})` : '');
}
