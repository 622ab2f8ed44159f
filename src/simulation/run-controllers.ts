import { RigidBody } from '../components/rigid-body';
import { passOnSeat, seatCountOf, seatOf } from '../components/seated';
import { Transform } from '../components/transform';
import { defineCache, type Entity, type System, type World } from '../ecs';
import type { Attachment } from '../ecs/attachments';
import { Fault } from '../ecs/events';
import { RowBackup } from '../ecs/row-backup';
import type { Table } from '../ecs/table';
import type { BadWrite } from '../ecs/undo-log';

/** Runs every controller. One that throws or writes a NaN is reported, undone and switched off. */
export const controllers: System = {
  name: 'controllers',
  update(world) {
    const { all } = world.controllers;
    const guard = world.resource(WorldGuard);
    const isShared = seatCountOf(world) > 1;
    for (let index = 0; index < all.length; index++) {
      const attachment = all[index];
      const { controller, enabled, places } = attachment;
      if (enabled && isShared) runInSeat(world, guard, attachment);
      else if (enabled) guard.run(attachment);
      if (all[index + 1]?.controller !== controller) world.tracer?.(controller, places?.self);
    }
    guard.rest();
    world.input.select();
  },
};

/** It gets the input of its entity's seat, and so does what it spawns. */
function runInSeat(world: World, guard: Guard, attachment: Attachment): void {
  const { entity } = attachment;
  const spawnedBefore = world.spawned.size;
  world.input.select(seatOf(world, entity));
  guard.run(attachment);
  if (world.spawned.size === spawnedBefore) return;
  for (const made of [...world.spawned].slice(spawnedBefore)) passOnSeat(world, entity, made);
}

const WorldGuard = defineCache({ create: (world) => new Guard(world) });

/** Checks and can undo what a controller writes. Rows that it leaves alone cost nothing. */
class Guard {
  /** The entity's pose and motion from before the controller ran. */
  private readonly pose: RowBackup;
  private readonly motion: RowBackup;

  constructor(private readonly world: World) {
    this.pose = new RowBackup(world, Transform);
    this.motion = new RowBackup(world, RigidBody);
  }

  run(attachment: Attachment): void {
    const { world, pose, motion } = this;
    const { controller, entity, record, self, table } = attachment;
    table.dirtyFields = 0;
    pose.watch(entity);
    motion.watch(entity);

    try {
      controller.update(world, entity, self);
      world.storage.afterUpdate();
      if (table.dirtyFields !== 0) checkOwnFields(table, record.row);
      if (pose.touched !== 0) this.accept(pose, entity);
      if (motion.touched !== 0) this.accept(motion, entity);
      if (pose.others.length + motion.others.length > 0) this.acceptOthers();
    } catch (error) {
      world.storage.afterUpdate();
      this.undoBadWrites();
      pose.restore();
      motion.restore();
      switchOff(world, attachment, error);
    }
  }

  /** Once the last controller has run. */
  rest(): void {
    this.pose.unwatch();
    this.motion.unwatch();
    // So that the logs carry nothing into the next tick.
    this.undoBadWrites();
  }

  private acceptOthers(): void {
    const write = this.undoBadWrites();
    if (!write) return;
    const { value, key, entity } = write;
    throw new Error(`it wrote ${value} to ${key} of ${describe(this.world, entity)}`);
  }

  private undoBadWrites(): BadWrite | undefined {
    const toPose = this.pose.others.undoBadWrites();
    const toMotion = this.motion.others.undoBadWrites();
    return toPose ?? toMotion;
  }

  /** Checks a row that has been written to, and then lets the entity's components react. */
  private accept(before: RowBackup, entity: Entity): void {
    const { world } = this;
    const { table, touched, wasPresent } = before;
    if (!table.isFinite(entity, touched) && world.has(entity, before.component)) {
      // What was spoilt through a whole column is left for physics to report.
      if (before.wasFinite) refuse(table, entity);
      return;
    }
    if (!wasPresent) return;
    const { hooked } = world.storage;
    for (let index = 0; index < hooked.length; index++) {
      const component = hooked[index];
      if (
        component.onControlled &&
        world.has(entity, component) &&
        world.has(entity, before.component)
      )
        component.onControlled(world, entity, before);
    }
  }
}

/** Throws, and names the first number that is not finite. */
function refuse(table: Table, row: number): void {
  table.forEachNumber(row, (column, index, key) => {
    if (!Number.isFinite(column[index])) throw new Error(`it wrote ${column[index]} to ${key}`);
  });
}

/** These may be infinite, as a range with no limit is. */
function checkOwnFields(table: Table, row: number): void {
  if (table.isFinite(row, table.dirtyFields)) return;
  table.forEachNumber(row, (column, index, key) => {
    if (Number.isNaN(column[index])) throw new Error(`it wrote NaN to ${key}`);
  });
}

function switchOff(world: World, attachment: Attachment, error: unknown): void {
  const { controller, entity } = attachment;
  attachment.enabled = false;
  const cause = error instanceof Error ? error.message : String(error);
  const message = `${controller.tag} on ${describe(world, entity)} is switched off: ${cause}`;
  world.emit(Fault, { entity, message, cause: error, tag: controller.tag });
}

function describe(world: World, entity: Entity): string {
  const name = world.nameOf(entity);
  return name ? `"${name}"` : `unnamed entity ${entity}`;
}
