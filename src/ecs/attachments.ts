import type { List } from './component';
import type { Controller, SelfOf } from './controller';
import type { Entities, Entity, EntityOrRef } from './entity';
import type { ControllerSetup } from './prefab';
import { compareTags, type Storage } from './storage';

/** One controller on one entity. */
export interface Attachment<C extends Controller = Controller> {
  readonly controller: C;
  readonly entity: Entity;
  readonly setup: ControllerSetup;
  /** @internal Its row in the controller's table. */
  readonly row: number;
  readonly self: SelfOf<C>;
  /** A controller that is switched off keeps its state but does not run. */
  enabled: boolean;
}

const NONE: readonly Attachment[] = [];

/** The controllers in a world: dense rows, so entities without any pay nothing. */
export class Attachments {
  private readonly byEntity = new Map<Entity, Attachment[]>();
  private readonly byController = new Map<Controller, Set<Attachment>>();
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

  /** @internal `takeRows` hands out the entity's list rows, which already hold the setup's values. */
  add(
    entity: Entity,
    setup: ControllerSetup,
    takeRows: (list: List, count: number) => object[],
  ): void {
    const { controller } = setup;
    const table = this.storage.table(controller);
    const row = table.addRun([setup.values]);
    const self = table.row(row);
    for (const [key, list] of Object.entries(controller.lists)) {
      self[key] = takeRows(list, setup.lists?.[key]?.length ?? 0);
    }

    const attachment = { controller, entity, setup, row, self, enabled: true } as Attachment;
    if (!this.byController.has(controller)) this.byController.set(controller, new Set());
    this.byController.get(controller)!.add(attachment);
    this.byEntity.set(entity, [...this.on(entity), attachment]);
    this.runOrder = undefined;
  }

  /** @internal */
  removeAll(entity: Entity): void {
    for (const attachment of this.on(entity)) {
      this.storage.table(attachment.controller).releaseRun(attachment.row, 1);
      this.byController.get(attachment.controller)!.delete(attachment);
      this.runOrder = undefined;
    }
    this.byEntity.delete(entity);
  }
}
