import type { Component, ComponentValues, List } from './component';
import type { Controller } from './controller';
import type { Place } from './element';
import type { Fields, Values } from './fields';
import { checkValues } from './values';

type AnyValues = Partial<Values<Fields>>;

/** A controller with the values that a level gave it. */
export interface ControllerSetup {
  readonly controller: Controller;
  /** The name that the level declared it under. */
  readonly name?: string;
  readonly values: AnyValues;
  /** Rows for each of the controller's `lists`. */
  readonly lists?: Readonly<Record<string, readonly AnyValues[]>>;
  /** Where the level wrote the controller and its rows. */
  readonly places?: { readonly self: Place; readonly lists: Readonly<Record<string, Place[]>> };
}

/** An entity as plain data, which can be spawned any number of times. */
export interface Prefab {
  readonly name?: string;
  readonly components: ReadonlyMap<Component, AnyValues>;
  /** Rows that belong to the entity itself, not to one of its controllers. */
  readonly lists?: ReadonlyMap<List, readonly AnyValues[]>;
  readonly controllers?: readonly ControllerSetup[];
  /** Entities that are attached to this one, placed in its axes. They are spawned with it. */
  readonly children?: readonly Prefab[];
  /** @internal The `<Prefab>` that it is or starts from, and those that that one builds on. */
  readonly copyOf?: readonly string[];
  readonly place?: Place;
  /** @internal Of the attributes as written, by which a save knows an entity that has no name. */
  readonly digest?: string;
}

/** A prefab with nothing in it, to build on with `withComponent`. */
export const EMPTY_PREFAB: Prefab = { components: new Map() };

/** A copy of the prefab with a component added, or with some of its values changed. */
export function withComponent<C extends Component>(
  prefab: Prefab,
  component: C,
  values: ComponentValues<C> = {},
): Prefab {
  requirePrefab(prefab);
  const merged = { ...prefab.components.get(component), ...values };
  return { ...prefab, components: new Map(prefab.components).set(component, merged) };
}

/** What the prefab gives a component; `undefined` if it lacks that. */
export function valuesIn<C extends Component>(
  prefab: Prefab,
  component: C,
): ComponentValues<C> | undefined {
  requirePrefab(prefab);
  return prefab.components.get(component) as ComponentValues<C> | undefined;
}

/** Copies of a prefab share its children, which need checking only once. */
const checkedChildren = new WeakSet<Prefab>();

/** Throws before anything is made, so that no entity is left half built. */
export function checkPrefab(prefab: Prefab): void {
  requirePrefab(prefab);
  for (const [component, values] of prefab.components) checkValues(component, values);
  for (const { controller, values } of prefab.controllers ?? []) checkValues(controller, values);
  for (const [{ tag, row }, rows] of prefab.lists ?? []) {
    for (const values of rows) checkValues({ tag, ...row }, values);
  }
  for (const child of prefab.children ?? []) {
    if (!checkedChildren.has(child)) checkPrefab(child);
    checkedChildren.add(child);
  }
}

/** `world.prefabs.get(name)!` passes the type checker with any name. */
function requirePrefab(prefab: Prefab | undefined): void {
  if (!prefab) throw new Error('there is no such prefab; check its name against the level');
}
