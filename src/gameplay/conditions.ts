/** How a feature adds a kind of goal or action to missions, without importing them. */
import type { OrderValues } from '../components/order';
import { defineElement, number, optional, reference, text } from '../ecs';
import type { ElementNode, Entity, EntityRef, Fields, Values, World } from '../ecs';
import type { Complain, Element, LevelOutline, Spawning } from '../ecs/element';
import type { ReadonlyVec3 } from '../math/vector';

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

/** A condition that a mission has come to. */
export interface Goal {
  /** What the list of objectives calls it, unless the level says. With neither it is not listed. */
  readonly text?: string;
  /**
   * Names of entities. The goal waits for them to be spawned and fails when one is gone, so the
   * functions below are called only while all are there.
   */
  readonly needs?: readonly string[];
  /** Called each tick until the goal is met or has failed. */
  judge(): Verdict;
  /** For a goal that waits for spawns besides its `needs`: false if too few of them can come. */
  isPossible?(isComing: IsComing): boolean;
  /** For a goal that holds others: true if one of them is enough. */
  readonly isMetByAny?: boolean;
  markers?(): Marker[];
  /** What the player should do about it, for `--autopilot`. */
  order?(): OrderValues | undefined;
  /** Tidies up, however the goal ended. What it needs may be gone. */
  end?(): void;
  /** What it needs may be missing here too. */
  progress?(): Progress;
  /** What it remembers between ticks, for the state hash. */
  memory?(): number[];
}

const GOAL_FIELDS = {
  text: optional(text({ doc: 'Its line in the list of objectives; empty to leave it out.' })),
  within: optional(number({ above: 0, unit: 's', doc: 'It fails if it takes longer.' })),
};

/** The attributes that every goal has: `text` and `within`. */
export type GoalFields = typeof GOAL_FIELDS;

/** A goal or an action, as `defineCondition` and `defineAction` give it. */
export interface Condition<F extends Fields = Fields> extends Element<F> {
  begin(world: World, node: ElementNode<F>): Goal;
}

/** Declares a goal for missions. `begin` runs when a script comes to it. */
export function defineCondition<F extends Fields>(spec: {
  tag: string;
  doc: string;
  fields: F;
  holds?: readonly string[];
  check?(node: ElementNode<F & GoalFields>, complain: Complain): void;
  lint?(node: ElementNode<F & GoalFields>, warn: Complain, level: LevelOutline): void;
  begin(world: World, node: ElementNode<F & GoalFields>): Goal;
}): Condition<F & GoalFields> {
  const fields = { ...spec.fields, ...GOAL_FIELDS };
  return { ...defineElement({ ...spec, fields, family: 'condition' }), begin: spec.begin };
}

/** The name that stands for the player. */
export const PLAYER = '';

/** The field for whoever is to meet a condition. */
export const ACTOR = reference({
  of: 'Entity',
  default: PLAYER,
  doc: 'Who is to do it, if not the player.',
});

/** The living entity of a name, where `PLAYER` is the player's. */
export function findNamed(world: World, name: string): Entity | undefined {
  return name === PLAYER ? world.resolve(world.player) : world.find(name);
}

/** One of the entities that a goal `needs`. */
export function named(world: World, name: string): Entity {
  return findNamed(world, name)!;
}

/** True if the name is `PLAYER` or that of the player's entity. */
export function isPlayer(world: World, name: string): boolean {
  return name === PLAYER || world.entities.referByName(name) === world.player;
}

/** Something that a script does when it comes to it: a goal that is met by being done. */
export function defineAction<F extends Fields>(spec: {
  tag: string;
  doc: string;
  fields: F;
  check?(node: ElementNode<F>, complain: Complain): void;
  lint?(node: ElementNode<F>, warn: Complain, level: LevelOutline): void;
  spawns?(values: Values<F>): Spawning;
  /** True if the script goes on a tick later, when what the action spawned has begun to fly. */
  takesTick?: boolean;
  perform(world: World, values: Values<F>): void;
}): Condition<F> {
  const { perform, takesTick, ...element } = spec;
  return {
    ...defineElement({ ...element, family: 'action' }),
    begin(world, { values }) {
      let doneAt: number | undefined;
      return {
        judge() {
          if (doneAt === undefined) {
            perform(world, values);
            doneAt = world.tick + (takesTick ? 1 : 0);
          }
          return world.tick < doneAt ? 'open' : 'met';
        },
      };
    },
  };
}
