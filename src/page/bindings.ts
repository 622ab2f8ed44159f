import type { World } from '../ecs';
import type { Attachment } from '../ecs/attachments';
import type { Action } from '../input/action';
import { actionsIn, mergeByLabel } from '../ui/help/actions';

/**
 * The controls that one flight has bound so far. Those of a ship that is spawned are added, and
 * those of one that is lost stay, so that a held key does not suddenly mean something else.
 */
export class Bindings {
  /** As the level has them, before the player's changes. */
  actions: readonly Action[] = [];

  private seen?: readonly Attachment[];

  get controls(): string[] {
    return this.actions.flatMap(({ controls }) => controls);
  }

  /** True if the world has bound more since the last call. */
  learn(world: World, seat = 0): boolean {
    if (world.controllers.all === this.seen) return false;
    this.seen = world.controllers.all;

    const merged = mergeByLabel([...this.actions, ...actionsIn(world, seat)]);
    const hasGrown = merged.flatMap(({ controls }) => controls).length > this.controls.length;
    if (hasGrown) this.actions = merged;
    return hasGrown;
  }
}
