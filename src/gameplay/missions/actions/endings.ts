import { template } from '../../../ecs';
import { fillIn } from '../../../ecs/expression';
import { lintSeats, seatsField, seatsIn } from '../../audience';
import { defineAction } from '../../conditions';
import { endLevel, setWinners } from '../../ending';

export const DEFAULT_WIN = 'Every goal is met.';

/** The action `<Win>`. */
export const Win = defineAction({
  tag: 'Win',
  doc: 'Ends the level with a win.',
  fields: {
    text: template({ default: DEFAULT_WIN, doc: 'For the result screen.' }),
    for: seatsField('Who wins, if not every player'),
  },
  lint: lintSeats,
  isEnding: true,
  perform(world, values, _self, step) {
    if (values.for) setWinners(world, seatsIn(world, values.for, step));
    endLevel(world, 'win', fillIn(world, values.text, step.event));
  },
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
