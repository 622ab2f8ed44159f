import { template } from '../../../ecs';
import { fillIn } from '../../../ecs/expression';
import { defineAction } from '../../conditions';
import { endLevel } from '../../ending';

export const DEFAULT_WIN = 'Every goal is met.';

/** The action `<Win>`. */
export const Win = defineAction({
  tag: 'Win',
  doc: 'Ends the level with a win.',
  fields: { text: template({ default: DEFAULT_WIN, doc: 'For the result screen.' }) },
  isEnding: true,
  perform: (world, { text }, _self, { event }) =>
    endLevel(world, 'win', fillIn(world, text, event)),
});

/** The action `<Lose>`. */
export const Lose = defineAction({
  tag: 'Lose',
  doc: 'Ends the level with a loss.',
  fields: { text: template({ default: 'The mission has failed.', doc: 'For the result screen.' }) },
  isEnding: true,
  perform: (world, { text }, _self, { event }) =>
    endLevel(world, 'lose', fillIn(world, text, event)),
});
