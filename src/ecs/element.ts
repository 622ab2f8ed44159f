/** Parts of a level that belong to no entity, such as the sky, a joint or a mission. */
import type { Component, NoFields } from './component';
import type { Controller } from './controller';
import type { Fields, Values } from './fields';

/** A part of a level that belongs to no entity. */
export interface Element<F extends Fields = Fields> {
  readonly type: 'element';
  readonly tag: string;
  readonly doc: string;
  readonly fields: F;
  /** It may stand in any element that `holds` this family. `<level>` holds the family `level`. */
  readonly family: string;
  readonly holds: readonly string[];
  /** True if its parent may hold only one. */
  readonly once: boolean;
  /** Finds mistakes that no single attribute shows. */
  check?(node: ElementNode<F>, complain: Complain): void;
}

/** Reports an error at an attribute, or else at the element: the one being checked, or a `child`. */
export type Complain = (message: string, attribute?: string, child?: ElementNode) => void;

/** Declares a tag that stands in the level itself. `world.setting` and `world.elements` read it. */
export function defineElement<F extends Fields = NoFields>(spec: {
  tag: string;
  doc: string;
  fields?: F;
  family?: string;
  holds?: readonly string[];
  once?: boolean;
  check?(node: ElementNode<F>, complain: Complain): void;
}): Element<F> {
  return { type: 'element', fields: {} as F, family: 'level', holds: [], once: false, ...spec };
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
