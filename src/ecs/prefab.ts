/** An entity as plain data, which can be spawned any number of times. */
import type { Component, ComponentValues, List } from './component';
import type { Controller } from './controller';
import type { Place } from './element';
import type { Fields, Values } from './fields';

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

export interface Prefab {
  readonly name?: string;
  readonly components: ReadonlyMap<Component, AnyValues>;
  /** Rows that belong to the entity itself, not to one of its controllers. */
  readonly lists?: ReadonlyMap<List, readonly AnyValues[]>;
  readonly controllers?: readonly ControllerSetup[];
  /** Entities that ride on this one, placed in its axes. `spawnAt` spawns them with it. */
  readonly children?: readonly Prefab[];
  readonly place?: Place;
}

export const EMPTY_PREFAB: Prefab = { components: new Map() };

/** A copy of the prefab with a component added, or with some of its values changed. */
export function withComponent<C extends Component>(
  prefab: Prefab,
  component: C,
  values: ComponentValues<C> = {},
): Prefab {
  const merged = { ...prefab.components.get(component), ...values };
  return { ...prefab, components: new Map(prefab.components).set(component, merged) };
}

export function valuesIn<C extends Component>(
  prefab: Prefab,
  component: C,
): ComponentValues<C> | undefined {
  return prefab.components.get(component) as ComponentValues<C> | undefined;
}
