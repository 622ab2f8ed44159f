import { burnPropellantFor } from '../components/propellant';
import { RigidBody } from '../components/rigid-body';
import { seatCountOf, seatOf } from '../components/seated';
import { Transform } from '../components/transform';
import type { Entity, System, World } from '../ecs';
import type { Attachment } from '../ecs/attachments';
import { Fault } from '../ecs/events';
import type { NumberVisitor, Table } from '../ecs/table';

/** Runs every controller. One that throws or writes a NaN is reported, undone and switched off. */
export const controllers: System = {
  name: 'controllers',
  update(world) {
    const { all } = world.controllers;
    const isShared = seatCountOf(world) > 1;
    all.forEach((attachment, index) => {
      const { controller, enabled, places } = attachment;
      if (isShared) world.input.select(seatOf(world, attachment.entity));
      if (enabled) runGuarded(world, attachment);
      if (all[index + 1]?.controller !== controller) world.tracer?.(controller, places?.self);
    });
    world.input.select();
  },
};

/** The entity's pose and motion from before the controller ran. */
const saved: number[] = [];

function runGuarded(world: World, attachment: Attachment): void {
  const { controller, entity, record, self } = attachment;
  const before = motionTables(world, entity);
  let count = 0;
  forEachNumber(before, entity, (column, index) => (saved[count++] = column[index]));

  try {
    try {
      burnPropellantFor(world, entity, () => controller.update(world, entity, self));
    } finally {
      world.storage.afterUpdate();
    }
    forEachNumber(motionTables(world, entity), entity, (column, index, key) => {
      if (!Number.isFinite(column[index])) throw new Error(`it wrote ${column[index]} to ${key}`);
    });
    world.storage.table(controller).forEachNumber(record.row, (column, index, key) => {
      if (Number.isNaN(column[index])) throw new Error(`it wrote NaN to ${key}`);
    });
  } catch (error) {
    count = 0;
    forEachNumber(before, entity, (column, index) => (column[index] = saved[count++]));
    attachment.enabled = false;
    const cause = error instanceof Error ? error.message : String(error);
    const message = `${controller.tag} on ${describe(world, entity)} is switched off: ${cause}`;
    world.emit(Fault, { entity, message, cause: error, tag: controller.tag });
  }
}

function motionTables(world: World, entity: Entity): Table[] {
  return [Transform, RigidBody]
    .filter((component) => world.has(entity, component))
    .map((component) => world.storage.table(component));
}

function forEachNumber(tables: readonly Table[], row: number, visit: NumberVisitor): void {
  for (const table of tables) table.forEachNumber(row, visit);
}

function describe(world: World, entity: Entity): string {
  const name = world.nameOf(entity);
  return name ? `"${name}"` : `unnamed entity ${entity}`;
}
