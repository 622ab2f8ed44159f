/** How a feature adds a kind of goal or action to missions and rules, without importing them. */
import type { OrderValues } from '../components/order';
import { seatNamed } from '../components/seated';
import { choice, defineElement, number, optional, reference, template } from '../ecs';
import type { ElementNode, Entity, EntityRef, Fields, Row, Values, World } from '../ecs';
import type { NoFields } from '../ecs/component';
import type { Complain, Element, LevelOutline, Spawning } from '../ecs/element';
import type { ReadonlyVec3 } from '../math/vector';
import { bearerOf } from './roster';
import type { Step } from './step';

/** How a goal stands. `failed` says why, for the result screen. */
export type Verdict = 'open' | 'met' | { readonly failed: string };

/** A place for the HUD to point at. */
export interface Marker {
  readonly position: ReadonlyVec3;
  /** The entity that it points out. */
  readonly entity?: EntityRef;
  /** Or an entity that the place moves with, so that the two are drawn in step. */
  readonly mark?: EntityRef;
  /** True for a place that comes after the present one. */
  readonly upcoming?: boolean;
}

/** The count that the HUD shows beside a goal. */
export interface Progress {
  readonly done: number;
  readonly total: number;
}

/** Whether an entity of this name, or this group, can still be spawned in time. */
export type IsComing = (key: 'name' | 'group', name: string) => boolean;

/** A step that a script has come to. What it remembers goes in `self`, not in its closures. */
export interface Goal {
  /** What the list of objectives calls it, unless the level says. With neither it is not listed. */
  readonly text?: string;
  /**
   * Names of entities. The goal waits for them to be spawned and fails when one is gone, so the
   * functions below are called only while all are there.
   */
  readonly needs?: readonly string[];
  /** One-time work, when the script comes to it. Unlike `begin`, a restore does not repeat it. */
  start?(): void;
  /** Called each tick until the goal is met or has failed. */
  judge(): Verdict;
  /** For a goal that waits for spawns besides its `needs`: false if too few of them can come. */
  isPossible?(isComing: IsComing): boolean;
  /** For a goal that holds others: true if one of them is enough. */
  readonly isMetByAny?: boolean;
  /** For the HUD of the player in that seat. */
  markers?(seat: number): Marker[];
  /** What the player in that seat should do about it, for `--autopilot`. */
  order?(seat: number): OrderValues | undefined;
  /** Tidies up, however the goal ended. What it needs may be gone. */
  end?(): void;
  /** For a goal that is met when its time is up: what the HUD counts down. */
  secondsLeft?(): number;
  /** What it needs may be missing here too. */
  progress?(seat: number): Progress;
}

const GOAL_FIELDS = {
  text: optional(template({ doc: 'Its line in the list of objectives; empty to leave it out.' })),
  within: optional(number({ above: 0, unit: 's', doc: 'It fails if it takes longer.' })),
};

/** The attributes that every goal has: `text` and `within`. */
export type GoalFields = typeof GOAL_FIELDS;

/** The families that a script `holds`: goals and actions. */
export const SCRIPT_FAMILIES: readonly string[] = ['condition', 'action'];

/** What goals, actions and other steps all declare. */
export interface StepSpec<F extends Fields, State extends Fields> {
  tag: string;
  doc: string;
  /** What each run of it remembers between ticks, which it is handed as `self`. */
  state?: State;
  check?(node: ElementNode<NoInfer<F>>, complain: Complain): void;
  lint?(node: ElementNode<NoInfer<F>>, warn: Complain, level: LevelOutline): void;
}

/** An element of a script, as `defineCondition`, `defineAction` and `defineStep` give it. */
export interface Condition<
  F extends Fields = Fields,
  State extends Fields = Fields,
> extends Element<F> {
  readonly state: State;
  /** For a script whose end wins nothing: one that runs once beside a mission, or a rule. */
  readonly role?: 'side' | 'rule';
  /** True if nothing after it in a script can happen. */
  readonly isEnding?: boolean;
  /** True for a goal with an `ACTOR` that sees to several players itself, as a race does. */
  readonly isShared?: boolean;
  /** Runs when a script comes to it, and again after each restore, so it must change nothing. */
  begin(world: World, node: ElementNode<F>, self: Row<State>, step: Step): Goal;
}

/** Declares an element of scripts of any `family`, such as an action that holds others. */
export function defineStep<F extends Fields = NoFields, State extends Fields = NoFields>(
  spec: StepSpec<F, State> &
    Partial<
      Pick<
        Condition<F, State>,
        'fields' | 'family' | 'holds' | 'once' | 'role' | 'isEnding' | 'spawns'
      >
    > & {
      begin(world: World, node: ElementNode<F>, self: Row<State>, step: Step): Goal;
    },
): Condition<F, State> {
  return { ...spec, ...defineElement(spec), state: spec.state ?? ({} as State) };
}

/** Declares a goal. `begin` runs when a script comes to it and after a restore, and changes nothing. */
export function defineCondition<F extends Fields, State extends Fields = NoFields>(
  spec: StepSpec<F & GoalFields, State> & {
    fields: F;
    holds?: readonly string[];
    isShared?: boolean;
    begin(world: World, node: ElementNode<F & GoalFields>, self: Row<State>, step: Step): Goal;
  },
): Condition<F & GoalFields, State> {
  return defineStep({ ...spec, fields: { ...spec.fields, ...GOAL_FIELDS }, family: 'condition' });
}

/** The name that stands for the player. */
export const PLAYER = '';

/** A goal's field `entity`: whoever is to meet it. Left out, the goal runs once for each player. */
export const ACTOR = reference({
  of: 'Entity',
  default: PLAYER,
  doc: 'Who is to do it, if not the player.',
});

/** The field `players` of a goal that has an `ACTOR`. */
export const PLAYERS = choice(['any', 'all'], {
  doc: 'With several players and no `entity`: whether one is enough, or each must do it.',
});

/** The living entity of a name, where `PLAYER` is the player's. */
export function findNamed(world: World, name: string): Entity | undefined {
  return name === PLAYER ? world.resolve(world.player) : world.find(name);
}

/** One of the entities that a goal `needs`. */
export function named(world: World, name: string): Entity {
  return findNamed(world, name)!;
}

/** True if the name is `PLAYER` or that of a seat's ship. */
export function isPlayer(world: World, name: string): boolean {
  if (name === PLAYER || seatNamed(world, name) !== undefined) return true;
  return (bearerOf(world, name) ?? world.entities.referByName(name)) === world.player;
}

/** Declares something that a script does when it comes to it. */
export function defineAction<F extends Fields, State extends Fields = NoFields>(
  spec: StepSpec<F, State> & {
    fields: F;
    /** `level` lets it stand in the level too, for `world.elements`. */
    otherFamily?: string;
    spawns?(values: Values<F>): Spawning;
    /** The attribute that names a level for `leaveFor`. */
    leadsTo?: string;
    /** True if nothing after it in a script can happen, as for `<Win>`. */
    isEnding?: boolean;
    /** True if a mission goes on a tick later, when what the action spawned has begun to fly. */
    takesTick?: boolean;
    perform(world: World, values: Values<F>, self: Row<State>, step: Step): void;
    /** For an action that takes time: the script waits until this is true. It is asked each tick. */
    isDone?(world: World, values: Values<F>, self: Row<State>, step: Step): boolean;
  },
): Condition<F, State> {
  const { perform, isDone, takesTick, ...element } = spec;
  return defineStep<F, State>({
    ...element,
    family: 'action',
    begin: (world, { values }, self, step) => ({
      start: () => perform(world, values, self, step),
      judge() {
        // A rule waits for no spawn, since the entities of its event may be gone a tick later.
        const isHeld = step.isInRule ? spec.isEnding : takesTick && world.tick === step.beganAt;
        return isHeld || isDone?.(world, values, self, step) === false ? 'open' : 'met';
      },
    }),
  });
}
