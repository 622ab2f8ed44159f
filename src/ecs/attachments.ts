import type { List } from './component';
import type { Controller, SelfOf } from './controller';
import type { Entities, Entity, EntityOrRef } from './entity';
import type { ControllerSetup } from './prefab';
import { compareTags, type Storage } from './storage';
import type { Table } from './table';

/** One controller on one entity. */
export interface Attachment<C extends Controller = Controller> {
  readonly controller: C;
  readonly entity: Entity;
  /** The name that the level declared it under. */
  readonly name?: string;
  /** Where the level wrote it and its rows. A save does not keep this. */
  readonly places?: ControllerSetup['places'];
  /** @internal */
  readonly record: AttachmentRecord;
  /** @internal */
  readonly table: Table;
  readonly self: SelfOf<C>;
  /** A controller that is switched off keeps its state but does not run. */
  enabled: boolean;
}

/** Where an attachment's data is. It never changes, so snapshots share it. */
export interface AttachmentRecord {
  readonly tag: string;
  readonly name?: string;
  readonly entity: Entity;
  /** Its place among the entity's controllers. */
  readonly index: number;
  /** Its row in the controller's table. */
  readonly row: number;
  /** Its run of rows in each list's table. */
  readonly lists: Readonly<Record<string, readonly [first: number, count: number]>>;
}

/** Both are in running order. */
export interface AttachmentsSnapshot {
  readonly records: readonly AttachmentRecord[];
  readonly enabled: Uint8Array;
}

const NONE: readonly Attachment[] = [];

/** The controllers in a world: dense rows, so entities without any pay nothing. */
export class Attachments {
  private readonly byEntity = new Map<Entity, Attachment[]>();
  private readonly byController = new Map<Controller, Set<Attachment>>();
  /** Lets a restore bring back the very attachments that a snapshot had. */
  private readonly byRecord = new WeakMap<AttachmentRecord, Attachment>();
  private runOrder: Attachment[] | undefined;

  constructor(
    private readonly storage: Storage,
    private readonly ids: Entities,
  ) {}

  /** In running order: by declared order, then tag, then the order they were attached in. */
  get all(): readonly Attachment[] {
    this.runOrder ??= [...this.byController]
      .sort(([a], [b]) => a.order - b.order || compareTags(a, b))
      .flatMap(([, attachments]) => [...attachments]);
    return this.runOrder;
  }

  /** Those that have any controller, by id. */
  get entities(): Entity[] {
    return [...this.byEntity.keys()].sort((a, b) => a - b);
  }

  /** All of the entity's controllers. */
  on(entity: EntityOrRef): readonly Attachment[] {
    return this.byEntity.get(this.ids.idOf(entity)) ?? NONE;
  }

  /** The entity's controllers of one kind. */
  find<C extends Controller>(entity: EntityOrRef, controller: C): Attachment<C>[] {
    return this.on(entity).filter((each) => each.controller === controller) as Attachment<C>[];
  }

  /** @internal `takeRows` gives the first of some list rows, which already hold the setup's values. */
  add(
    entity: Entity,
    { controller, name, values, lists: rows, places }: ControllerSetup,
    takeRows: (list: List, count: number) => number,
  ): void {
    const row = this.storage.table(controller).addRun([values]);
    const lists: Record<string, [number, number]> = {};
    for (const [key, list] of Object.entries(controller.lists)) {
      const count = rows?.[key]?.length ?? 0;
      lists[key] = [takeRows(list, count), count];
    }
    const index = this.on(entity).length;
    this.link(
      this.create({ tag: controller.tag, name, entity, index, row, lists }, controller, places),
    );
  }

  /** @internal */
  removeAll(entity: Entity): void {
    for (const attachment of this.on(entity)) {
      this.storage.table(attachment.controller).releaseRun(attachment.record.row, 1);
      this.byController.get(attachment.controller)!.delete(attachment);
      this.runOrder = undefined;
    }
    this.byEntity.delete(entity);
  }

  /** @internal */
  snapshot(): AttachmentsSnapshot {
    return {
      records: this.all.map(({ record }) => record),
      enabled: Uint8Array.from(this.all, ({ enabled }) => Number(enabled)),
    };
  }

  /** @internal */
  restore({ records, enabled }: AttachmentsSnapshot): void {
    const { all } = this;
    if (all.length !== records.length || all.some(({ record }, i) => record !== records[i])) {
      this.byEntity.clear();
      this.byController.clear();
      this.runOrder = undefined;
      for (const record of records) {
        const known = this.byRecord.get(record);
        this.link(known ?? this.create(record, this.storage.ownerOf(record.tag) as Controller));
      }
    }
    records.forEach((record, i) => (this.byRecord.get(record)!.enabled = enabled[i] === 1));
  }

  private create(
    record: AttachmentRecord,
    controller: Controller,
    places?: ControllerSetup['places'],
  ): Attachment {
    const { entity, name, row } = record;
    const table = this.storage.table(controller);
    const self = table.row(row);
    const attachment = { controller, entity, name, places, record, table, self, enabled: true };
    this.byRecord.set(record, attachment as Attachment);
    return attachment as Attachment;
  }

  private link(attachment: Attachment): void {
    const { controller, entity, record } = attachment;
    // Rows are reused, and `self` with them.
    const self: Record<string, unknown> = attachment.self;
    for (const [key, list] of Object.entries(controller.lists)) {
      self[key] = this.storage.listTable(list).run(...record.lists[key]);
    }

    if (!this.byController.has(controller)) this.byController.set(controller, new Set());
    this.byController.get(controller)!.add(attachment);
    // Code may be looping over the old list.
    const own = this.on(entity).slice();
    own[record.index] = attachment;
    this.byEntity.set(entity, own);
    this.runOrder = undefined;
  }
}
