import { text } from '../../../ecs';
import { defineAction } from '../../conditions';
import { endLevel } from '../../ending';

export const DEFAULT_WIN = 'Every goal is met.';

export const Win = defineAction({
  tag: 'Win',
  doc: 'Ends the level with a win.',
  fields: { text: text({ default: DEFAULT_WIN, doc: 'For the result screen.' }) },
  isEnding: true,
  perform: (world, values) => endLevel(world, 'win', values.text),
});

export const Lose = defineAction({
  tag: 'Lose',
  doc: 'Ends the level with a loss.',
  fields: { text: text({ default: 'The mission has failed.', doc: 'For the result screen.' }) },
  isEnding: true,
  perform: (world, values) => endLevel(world, 'lose', values.text),
});
