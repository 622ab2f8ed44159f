import { defineController, entity } from '../../ecs';
import { ZERO } from '../../math/vector';
import { lintPilot, PILOT_STATE, takeHelm, THRUST_FIELDS, thrustLimits } from '../../steering';
import { withLeader } from '../following';
import { memoryOf, obeyOrder, type Behaviour } from '../orders';
import { dock } from './dock';
import { DockingPort } from './port';

/** A pilot that flies to a docking port and stays in it. */
export const DockController = defineController({
  tag: 'DockController',
  doc: 'Flies round to a docking port from any side, lines up, matches its spin, creeps in and stays.',
  fields: {
    ...THRUST_FIELDS,
    with: entity({ default: undefined, doc: 'The entity that has the `DockingPort`.' }),
  },
  state: PILOT_STATE,
  lint: lintPilot,
  update(world, ship, self) {
    const limits = thrustLimits(self);
    if (obeyOrder(world, ship, limits)) return;

    const station = world.resolve(self.with);
    if (station !== undefined) dock(takeHelm(world, ship, limits), station, self);
  },
});

withLeader(DockController, (_, self) => ({ leader: self.with, offset: ZERO, isGuard: false }));

export const dockOnOrder: Behaviour = {
  tasks: ['dock'],
  fly(world, ship, order, limits) {
    const station = world.resolve(order.target);
    if (station === undefined || !world.has(station, DockingPort)) return false;

    dock(takeHelm(world, ship, limits), station, memoryOf(world, ship));
    return true;
  },
};
