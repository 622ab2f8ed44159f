import { Attached } from '../components/attached';
import { RigidBody } from '../components/rigid-body';
import type { System } from '../ecs';
import { WorldBodies } from './bodies';
import { WorldContacts } from './contacts/contacts';
import { WorldFlight } from './flight/free-flight';
import { addWeights } from './gravity';
import { carryRiders } from './riders';
import { WorldSearch } from './search/near-search';

export const physics: System = {
  name: 'physics',
  start(world) {
    carryRiders(world);
    // Joints hold bodies as they stand now.
    world.resource(WorldContacts);
  },
  update(world) {
    const bodies = world.resource(WorldBodies).refresh();
    const search = world.resource(WorldSearch);
    const contacts = world.resource(WorldContacts);

    bodies.leeway.beginTick(bodies.motion.mass.length);
    const hasWeights = addWeights(world, bodies);
    contacts.beginTick();
    search.beginTick(contacts.heaps.all);
    contacts.run();
    world.resource(WorldFlight).run(contacts.roster.parts, hasWeights);
    carryRiders(world);

    contacts.endTick();
    for (const rider of world.query(Attached, RigidBody)) search.takeAsStray(rider);
    search.endTick();
  },
};
