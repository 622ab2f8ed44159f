import { takeHelm } from '../../steering';
import { memoryOf } from '../order-memory';
import type { Behaviour } from '../orders';
import { dock } from './dock';
import { DockingPort } from './port';

export default {
  tasks: ['dock'],
  fly(world, ship, order, limits) {
    const station = world.resolve(order.target);
    if (station === undefined || !world.has(station, DockingPort)) return false;

    dock(takeHelm(world, ship, limits), station, memoryOf(world, ship));
    return true;
  },
} satisfies Behaviour;
