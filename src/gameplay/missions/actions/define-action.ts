import { defineElement } from '../../../ecs';
import type { ElementNode, Fields, Values, World } from '../../../ecs';
import type { Complain } from '../../../ecs/element';
import type { Condition } from '../../conditions';

/** Something that a script does when it comes to it: a goal that is met by beginning. */
export function defineAction<F extends Fields>(spec: {
  tag: string;
  doc: string;
  fields: F;
  check?(node: ElementNode<F>, complain: Complain): void;
  /** True if the script goes on a tick later, when what the action spawned is there. */
  takesTick?: boolean;
  perform(world: World, values: Values<F>): void;
}): Condition<F> {
  const { perform, takesTick, ...element } = spec;
  return {
    ...defineElement({ ...element, family: 'action' }),
    begin(world, { values }) {
      perform(world, values);
      const doneAt = world.tick + (takesTick ? 1 : 0);
      return { judge: () => (world.tick < doneAt ? 'open' : 'met') };
    },
  };
}
