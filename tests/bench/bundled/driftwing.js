/** Our engine, through the same calls that the page makes. */
import { positionOf, velocityOf } from '../../../src/components/body';
import { Bolt } from '../../../src/components/bolt';
import { Collision } from '../../../src/components/collider';
import { RigidBody } from '../../../src/components/rigid-body';
import { eventsOfType } from '../../../src/ecs/events';
import { createWorld } from '../../../src/level/create-world';
import { physicsCounts } from '../../../src/physics/debug';
import { Simulation } from '../../../src/simulation/simulation';
import { loadScene } from './load-scene';

export async function startDriftwing(xml) {
  const level = await loadScene(xml);
  const simulation = new Simulation(createWorld(level));
  const { world } = simulation;
  const bodies = () => world.query(RigidBody);

  function meanShipSpeed() {
    const speeds = world.controllers.all.map(({ entity }) =>
      Math.hypot(...velocityOf(world, entity)),
    );
    return speeds.reduce((sum, speed) => sum + speed, 0) / (speeds.length || 1);
  }

  return {
    // A game keeps its level, so it counts towards the memory in use.
    level,
    world,
    step: () => simulation.tick(),
    positions: () => Array.from(bodies()).flatMap((entity) => positionOf(world, entity)),
    newContacts: () =>
      eventsOfType(world.eventLog.thisTick, Collision).map(({ entity, other }) =>
        [entity, other].map((ref) => bodies().indexOf(world.resolve(ref))),
      ),
    census: () => ({
      lent: physicsCounts(world).lent,
      shots: world.query(Bolt).length,
      shipSpeed: meanShipSpeed(),
    }),
  };
}
