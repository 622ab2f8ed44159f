import { Attached } from '../components/attached';
import { RigidBody } from '../components/rigid-body';
import { TICK_SECONDS } from '../ecs';
import type { System, World } from '../ecs';
import { WorldBodies } from './bodies';
import type { Bodies } from './bodies';
import { repairIfBroken } from './faults';
import { fly } from './flight/fly';
import { addWeights } from './gravity';
import { carryRiders } from './riders';
import { WorldSearch } from './search/near-search';

export const physics: System = {
  name: 'physics',
  start: carryRiders,
  update(world) {
    const bodies = world.resource(WorldBodies).refresh();
    addWeights(world, bodies);
    const search = world.resource(WorldSearch);
    search.beginTick();
    flyFreeBodies(world, bodies);
    carryRiders(world);
    search.endTick(world.query(Attached, RigidBody));
  },
};

function flyFreeBodies(world: World, bodies: Bodies): void {
  const { all, motion } = bodies;
  for (let index = 0; index < all.length; index++) {
    const body = all[index];
    if (!fly(motion, body, bodies.rotorOf(body), TICK_SECONDS)) repairIfBroken(world, motion, body);
  }
  motion.force.fill(0);
  motion.torque.fill(0);
}
