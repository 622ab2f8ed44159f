import { defineController } from '../../ecs';
import { ZERO } from '../../math/vector';
import {
  flyAt,
  lintPilot,
  PILOT_STATE,
  takeHelm,
  THRUST_FIELDS,
  thrustLimits,
} from '../../steering';
import { obeyOrder } from '../orders';

/** A pilot that only obeys orders. */
export const PilotController = defineController({
  tag: 'PilotController',
  doc: 'A pilot with no work of its own: it obeys orders, and stops between them.',
  fields: THRUST_FIELDS,
  state: PILOT_STATE,
  lint: lintPilot,
  update(world, ship, self) {
    const limits = thrustLimits(self);
    if (obeyOrder(world, ship, limits)) return;
    flyAt(takeHelm(world, ship, limits), { velocity: ZERO }, self);
  },
});
