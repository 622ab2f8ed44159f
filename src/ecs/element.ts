/** Parts of a level that belong to no entity, such as the sky, a joint or a mission. */
import type { ReadonlyQuat, ReadonlyVec3 } from '../math/vector';
import type { Component, NoFields } from './component';
import type { Controller } from './controller';
import type { Fields, Values } from './fields';
import type { ControllerSetup, Prefab } from './prefab';
import { register } from './registry';

/** A part of a level that belongs to no entity. */
export interface Element<F extends Fields = Fields> {
  readonly type: 'element';
  readonly tag: string;
  readonly doc: string;
  readonly fields: F;
  /** It may stand in any element that `holds` this family. `<level>` holds the family `level`. */
  readonly family: string;
  /** Lets it stand in the elements that hold this family too. */
  readonly otherFamily?: string;
  readonly holds: readonly string[];
  /** True if its parent may hold only one. */
  readonly once: boolean;
  /** Finds mistakes that no single attribute shows. */
  check?(node: ElementNode<F>, complain: Complain): void;
  /** Warns of what is legal but probably wrong. It runs once the whole level has no errors. */
  lint?(node: ElementNode<F>, warn: Complain, level: LevelOutline): void;
  /** What it will bring into the level, which counts towards the limit on entities. */
  spawns?(values: Values<F>): Spawning;
  /** The attribute that names a level which it can lead to, relative to its own file. */
  readonly leadsTo?: string;
}

/** Copies of a prefab, and the name or the group that they are given. */
export interface Spawning {
  readonly prefab: string;
  readonly count: number;
  readonly name?: string;
  readonly group?: string;
}

/** Reports a problem at an attribute, or else at the element: the one being checked, or a `child`. */
export type Complain = (message: string, attribute?: string, child?: ElementNode) => void;

/** A level as it starts, for an element's `lint` to look at. */
export interface LevelOutline {
  /** Every element at any depth, in the order written, but for entities and what they hold. */
  readonly elements: readonly ElementNode[];
  readonly prefabs: ReadonlyMap<string, Prefab>;
  /** The entities that have no parent, and the number of each: more than 1 in a `<Scatter>`. */
  readonly entities: ReadonlyMap<Prefab, number>;
  /**
   * The solid body that a copy of the prefab would be inside, of those that stay where the level
   * puts them. With a `mark`, `position` is an offset from that entity. `label` is for a message.
   */
  solidAround(
    prefab: Prefab,
    at: { position: ReadonlyVec3; rotation?: ReadonlyQuat; mark?: string },
  ): { readonly entity: Prefab; readonly label: string } | undefined;
}

/** An entity that a level places or spawns, for the `lint` of one of its components or controllers. */
export interface EntityOutline {
  readonly prefab: Prefab;
  /** What it is nested in, its parent first. */
  readonly ancestors: readonly Prefab[];
  /** What the level gives the component, the controller or the row of a list. */
  readonly values: Partial<Values<Fields>>;
  /** A controller's rows. */
  readonly lists?: ControllerSetup['lists'];
}

/** Warns at an entity that a part can do nothing there. The part and the entity are named before the message. */
export type Lint = (
  entity: EntityOutline,
  warn: (message: string) => void,
  level: LevelOutline,
) => void;

/** Declares a tag that stands in the level itself. `world.setting` and `world.elements` read it. */
export function defineElement<F extends Fields = NoFields>(spec: {
  tag: string;
  doc: string;
  fields?: F;
  family?: string;
  otherFamily?: string;
  holds?: readonly string[];
  once?: boolean;
  check?(node: ElementNode<F>, complain: Complain): void;
  lint?(node: ElementNode<F>, warn: Complain, level: LevelOutline): void;
  spawns?(values: Values<F>): Spawning;
  leadsTo?: string;
}): Element<F> {
  const defaults = { fields: {} as F, family: 'level', holds: [], once: false };
  return register<Element<F>>('elements', spec.tag, { type: 'element', ...defaults, ...spec });
}

/** Anything that has a tag in a level. */
export type Declaration = Component | Controller | Element;

/** Lines and columns count from 1. */
export interface Place {
  readonly file: string;
  readonly line: number;
  readonly column: number;
}

/** One checked element of a level, with defaults filled in. */
export interface ElementNode<F extends Fields = Fields> {
  readonly declaration: Declaration;
  readonly values: Values<F>;
  readonly children: readonly ElementNode[];
  readonly place: Place;
  /** The fields that the level wrote, and where. */
  readonly given: ReadonlyMap<string, Place>;
}

/** Those of the nodes that have an element's tag. */
export function nodesOf<F extends Fields>(
  nodes: readonly ElementNode[],
  element: Element<F>,
): ElementNode<F>[] {
  return nodes.filter((node) => node.declaration === element) as ElementNode<F>[];
}

/** The components, controllers and elements among a module's exports. */
export function declarationsIn(exports: object): Declaration[] {
  return Object.values(exports).filter((value: Partial<Declaration> | undefined) => {
    const type = value?.type;
    return type === 'component' || type === 'controller' || type === 'element';
  });
}
