/** What an entity is made of, in one shape whatever declared it. */
import { getEntityComponents } from 'bitecs';
import { Renderable } from '../../components/renderable';
import { RigidBody } from '../../components/rigid-body';
import { Transform } from '../../components/transform';
import type { Entity, Fields, World } from '../../ecs';
import type { Attachment } from '../../ecs/attachments';
import { isList } from '../../ecs/component';
import type { Component, List } from '../../ecs/component';
import type { Controller } from '../../ecs/controller';
import type { ControllerSetup } from '../../ecs/prefab';
import { compareTags } from '../../ecs/storage';

/** A component, a controller or a row of a list. */
export interface Part {
  readonly entity: Entity;
  readonly declaration: Component | Controller;
  /** Counts the entity's controllers or rows with this tag, as an `Edit` does. */
  readonly index: number;
  readonly fields: Fields;
  readonly state: Fields;
  /** Always up to date. */
  readonly values: Readonly<Record<string, unknown>>;
  /** A controller's rows, and what the level gave it. */
  readonly rows: readonly Part[];
  readonly setup?: ControllerSetup;
}

/** These come first, as they are looked for most. */
const LEADING: readonly Component[] = [Transform, RigidBody, Renderable];

/** The main components, the controllers, the other components, and the entity's own rows. */
export function partsOf(world: World, entity: Entity): Part[] {
  const all = getEntityComponents(world.entities.registry, entity) as (Component | Controller)[];
  const components = all.filter((each) => each.type === 'component').sort(compareTags);
  const single = (declaration: Component): Part => {
    const { fields, state } = declaration;
    return {
      entity,
      declaration,
      index: 0,
      fields,
      state,
      values: world.get(entity, declaration),
      rows: [],
    };
  };

  // An entity has one run of each list: its controllers' rows in turn, then its own.
  const unclaimed = new Map(
    components.filter(isList).map((list) => [list, rowsOf(world, entity, list)]),
  );
  const controllers = world.controllers
    .on(entity)
    .map((each) => controllerPart(world, each, unclaimed));
  return [
    ...LEADING.filter((each) => components.includes(each)).map(single),
    ...controllers,
    ...components.filter((each) => !isList(each) && !LEADING.includes(each)).map(single),
    ...[...unclaimed.values()].flat(),
  ];
}

function rowsOf(world: World, entity: Entity, list: List): Part[] {
  return world
    .rows(entity, list)
    .map((values, index) => ({ entity, declaration: list, index, ...list.row, values, rows: [] }));
}

function controllerPart(world: World, attachment: Attachment, unclaimed: Map<List, Part[]>): Part {
  const { entity, controller, setup, self } = attachment;
  return {
    entity,
    declaration: controller,
    index: world.controllers.find(entity, controller).indexOf(attachment),
    fields: controller.fields,
    state: controller.state,
    values: self,
    rows: Object.entries(controller.lists).flatMap(([key, list]) =>
      unclaimed.get(list)!.splice(0, setup.lists?.[key]?.length ?? 0),
    ),
    setup,
  };
}
