/** Our engine, through the same calls that the page makes. */
import { positionOf, velocityOf } from '../../../src/components/body';
import { Bolt } from '../../../src/components/bolt';
import { Collision } from '../../../src/components/collider';
import { RigidBody } from '../../../src/components/rigid-body';
import { eventsOfType } from '../../../src/ecs/events';
import { createWorld } from '../../../src/level/create-world';
import { contactPoints, physicsCounts } from '../../../src/physics/debug';
import { Simulation } from '../../../src/simulation/simulation';
import { loadScene } from './load-scene';

/**
 * With `takesColumns`, it acts as a game whose controller may write to any body in each tick.
 * With `restores`, it takes a snapshot and restores that before each.
 */
export async function startDriftwing(xml, { takesColumns, restores } = {}) {
  const level = await loadScene(xml);
  const simulation = new Simulation(createWorld(level));
  const { world } = simulation;
  const bodies = () => world.query(RigidBody);
  const newPairs = () =>
    eventsOfType(world.eventLog.thisTick, Collision).map(({ entity, other }) => [
      world.resolve(entity),
      world.resolve(other),
    ]);

  /** Those that rest on another, and those that bounced during the last tick. */
  function countTouching() {
    const resting = contactPoints(world).flatMap(({ entity, other }) => [entity, other]);
    return new Set([...resting, ...newPairs().flat()]).size;
  }

  function meanShipSpeed() {
    const speeds = world.controllers.all.map(({ entity }) =>
      Math.hypot(...velocityOf(world, entity)),
    );
    return speeds.reduce((sum, speed) => sum + speed, 0) / (speeds.length || 1);
  }

  return {
    // A game keeps its level, so it counts towards the memory in use.
    level,
    simulation,
    world,
    step() {
      if (takesColumns) world.columns(RigidBody);
      if (restores) simulation.restore(simulation.snapshot());
      return simulation.tick();
    },
    positions: () => Array.from(bodies()).flatMap((entity) => positionOf(world, entity)),
    newContacts: () =>
      newPairs().map((pair) => ({ pair: pair.map((body) => bodies().indexOf(body)), isHit: true })),
    census: () => ({
      ...physicsCounts(world),
      touching: countTouching(),
      ships: world.controllers.all.length,
      shots: world.query(Bolt).length,
      shipSpeed: meanShipSpeed(),
    }),
  };
}
