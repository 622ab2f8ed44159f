import { text } from '../../../ecs';
import { defineAction } from '../../conditions';
import { runOf } from '../run';

export const DEFAULT_WIN = 'Every goal is met.';

export const Win = defineAction({
  tag: 'Win',
  doc: 'Ends the mission with a win.',
  fields: { text: text({ default: DEFAULT_WIN, doc: 'For the result screen.' }) },
  perform: (world, values) => runOf(world).end('win', values.text),
});

export const Lose = defineAction({
  tag: 'Lose',
  doc: 'Ends the mission with a loss.',
  fields: { text: text({ default: 'The mission has failed.', doc: 'For the result screen.' }) },
  perform: (world, values) => runOf(world).end('lose', values.text),
});
