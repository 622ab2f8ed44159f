/** Putting a prefab's parts on an entity, and taking them off again. */
import { addComponent, removeComponent } from 'bitecs';
import { isList, type Component, type List } from './component';
import type { Entity } from './entity';
import type { Fields, Values } from './fields';
import type { Prefab } from './prefab';
import type { World } from './world';

export function assemble(world: World, entity: Entity, prefab: Prefab): void {
  for (const [component, values] of prefab.components) {
    addComponentTo(world, entity, component, values);
  }
  if (prefab.controllers?.length || prefab.lists?.size)
    addListsAndControllers(world, entity, prefab);
  for (const component of prefab.components.keys()) component.onSpawn?.(world, entity, prefab);
}

export function addComponentTo(
  world: World,
  entity: Entity,
  component: Component,
  values: Partial<Values<Fields>>,
): void {
  world.storage.table(component).fill(entity, values);
  addComponent(world.entities.registry, entity, component);
  component.onAdd?.(world, entity);
}

function addListsAndControllers(world: World, entity: Entity, prefab: Prefab): void {
  /** The first row of each list that no controller has taken. */
  const unclaimed = new Map<List, number>();
  for (const [list, rows] of gatherRows(prefab)) {
    // A controller that is added later brings no rows, and must leave the entity's alone.
    if (rows.length === 0 && world.has(entity, list)) continue;
    const first = world.storage.listTable(list).addRun(rows);
    addComponentTo(world, entity, list, { first, count: rows.length });
    unclaimed.set(list, first);
  }

  for (const setup of prefab.controllers ?? []) {
    addComponent(world.entities.registry, entity, setup.controller);
    world.controllers.add(entity, setup, (list, count) => {
      const first = unclaimed.get(list) ?? 0;
      unclaimed.set(list, first + count);
      return first;
    });
  }
}

export function dismantle(world: World, entity: Entity): void {
  for (const component of world.entities.declarationsOn(entity) as Component[]) {
    if (component.type === 'component') world.storage.table(component).markDirty(entity);
    if (!isList(component)) continue;
    const { first, count } = world.get(entity, component);
    world.storage.listTable(component).releaseRun(first, count);
  }
  world.controllers.removeAll(entity);
  world.entities.remove(entity);
}

/** Takes off every controller and list. */
export function removeBehaviour(world: World, entity: Entity): void {
  for (const { controller } of world.controllers.on(entity)) {
    removeComponent(world.entities.registry, entity, controller);
  }
  world.controllers.removeAll(entity);
  for (const list of (world.entities.declarationsOn(entity) as Component[]).filter(isList)) {
    const { first, count } = world.get(entity, list);
    world.storage.listTable(list).releaseRun(first, count);
    world.remove(entity, list);
  }
}

/** An entity has one run of each list: its controllers' rows in turn, then its own. */
function gatherRows(prefab: Prefab): Map<List, Partial<Values<Fields>>[]> {
  const runs = new Map<List, Partial<Values<Fields>>[]>();
  for (const { controller, lists } of prefab.controllers ?? []) {
    for (const [key, list] of Object.entries(controller.lists)) {
      runs.set(list, [...(runs.get(list) ?? []), ...(lists?.[key] ?? [])]);
    }
  }
  for (const [list, rows] of prefab.lists ?? []) {
    runs.set(list, [...(runs.get(list) ?? []), ...rows]);
  }
  return runs;
}
