import { Target, TargetReached } from '../../components/target';
import { NO_ENTITY } from '../../ecs';
import type { EntityRef, ListRow, World } from '../../ecs';
import type { Attachment } from '../../ecs/attachments';
import type { Place } from '../../ecs/element';
import { eventsOfType } from '../../ecs/events';
import type { GameEvent } from '../../ecs/events';

/** One ship's list of targets, and how far it has got. */
export interface Route {
  readonly ship: EntityRef;
  readonly shipName: string;
  readonly attachment: Attachment;
  readonly targets: readonly RouteTarget[];
  /** When it first reached a target last. */
  progressedAt: number;
}

interface RouteTarget {
  readonly place: Place;
  readonly mark: EntityRef;
  isReached: boolean;
}

/** Follows every ship that has targets, including those spawned on the way. */
export class Routes {
  private readonly byAttachment = new Map<Attachment, Route>();

  constructor(private readonly world: World) {
    this.findNew();
  }

  get all(): Route[] {
    return [...this.byAttachment.values()];
  }

  afterTick(events: readonly GameEvent[]): void {
    for (const { entity, index, time } of eventsOfType(events, TargetReached)) {
      for (const route of this.all.filter(({ ship }) => ship === entity)) {
        if (route.targets[index]?.isReached !== false) continue;
        route.targets[index].isReached = true;
        route.progressedAt = time;
      }
    }
    this.findNew();
  }

  /** The targets still to be flown to. One whose mark is destroyed is skipped, so it is not owed. */
  owed({ targets }: Route): RouteTarget[] {
    const hasLostMark = (mark: EntityRef): boolean =>
      mark !== NO_ENTITY && !this.world.resolve(mark);
    return targets.filter(({ isReached, mark }) => !isReached && !hasLostMark(mark));
  }

  private findNew(): void {
    for (const attachment of this.world.controllers.all) {
      if (this.byAttachment.has(attachment)) continue;
      const { controller, entity, self, setup } = attachment;
      const key = Object.keys(controller.lists).find((each) => controller.lists[each] === Target);
      if (!key || !setup.places) continue;

      const rows = self[key] as ListRow<typeof Target>[];
      const places = setup.places.lists[key];
      const name = this.world.nameOf(entity);
      this.byAttachment.set(attachment, {
        ship: this.world.refer(entity),
        shipName: name ? `"${name}"` : `a ship with the controller "${setup.name}"`,
        attachment,
        targets: rows.map(({ mark }, index) => ({ place: places[index], mark, isReached: false })),
        progressedAt: 0,
      });
    }
  }
}
