import { defineElement } from '../../../ecs';
import type { ElementNode, Fields, Values, World } from '../../../ecs';
import type { Complain } from '../../../ecs/element';
import type { Condition } from '../../conditions';

/** Something that a script does when it comes to it: a goal that is met by being done. */
export function defineAction<F extends Fields>(spec: {
  tag: string;
  doc: string;
  fields: F;
  check?(node: ElementNode<F>, complain: Complain): void;
  /** True if the script goes on a tick later, when what the action spawned has begun to fly. */
  takesTick?: boolean;
  perform(world: World, values: Values<F>): void;
}): Condition<F> {
  const { perform, takesTick, ...element } = spec;
  return {
    ...defineElement({ ...element, family: 'action' }),
    begin(world, { values }) {
      let doneAt: number | undefined;
      return {
        judge() {
          if (doneAt === undefined) {
            perform(world, values);
            doneAt = world.tick + (takesTick ? 1 : 0);
          }
          return world.tick < (doneAt ?? Infinity) ? 'open' : 'met';
        },
      };
    },
  };
}
