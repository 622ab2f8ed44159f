import { number, TICK_SECONDS } from '../../../ecs';
import { defineCondition } from '../../conditions';

/** The goal `<Elapsed>`. */
export const Elapsed = defineCondition({
  tag: 'Elapsed',
  doc: 'Waits. With `text` it is listed as an objective, such as holding out.',
  fields: {
    seconds: number({ min: 0, unit: 's', doc: 'Counted from when the script comes to it.' }),
  },
  check({ values: { seconds, within = Infinity } }, complain) {
    if (within < seconds) complain(`${seconds} s cannot pass within ${within} s`, 'within');
  },
  begin(world, { values }, _self, { beganAt }) {
    const ticks = Math.round(values.seconds / TICK_SECONDS);
    return {
      judge: () => (world.tick - beganAt >= ticks ? 'met' : 'open'),
      progress: () => ({
        done: Math.floor(Math.min(world.tick - beganAt, ticks) * TICK_SECONDS),
        total: Math.floor(values.seconds),
      }),
    };
  },
});
