/** The guard backs up only what is marked dirty, so each way of writing must mark first. */
import { expect, test } from 'vitest';
import { addForce, positionOf, teleport } from '../../src/components/body';
import { Propellant } from '../../src/components/propellant';
import { RigidBody } from '../../src/components/rigid-body';
import { Transform } from '../../src/components/transform';
import { defineController } from '../../src/ecs';
import { Fault } from '../../src/ecs/events';
import { SPARE_ROWS } from '../../src/ecs/storage';
import { controllers } from '../../src/simulation/run-controllers';
import { createScene } from '../physics/random-scene';

let act;
const Actor = defineController({
  tag: 'GuardedActor',
  doc: 'Does what the test says.',
  update: (world, entity) => act(world, entity),
});

/** A ship whose controller is about to do this. */
function createShip(action) {
  const { world, spawn } = createScene(1);
  const ship = spawn({ position: [1, 2, 3], velocity: [4, 5, 6], mass: 7 });
  world.addController(ship, Actor);
  world.flush();
  act = action;
  return { world, ship };
}

function growTables(world) {
  const components = new Map([
    [Transform, {}],
    [RigidBody, {}],
  ]);
  for (let count = 0; count < 2 * SPARE_ROWS; count++) world.spawn({ components });
}

const WRITES = {
  'a number': (world, ship, value) => (world.get(ship, RigidBody).mass = value),
  'a whole vector': (world, ship, value) => (world.get(ship, Transform).position = [0, value, 0]),
  'part of a vector': (world, ship, value) => (world.get(ship, RigidBody).velocity[1] = value),
  'all columns': (world, ship, value) => (world.columns(Transform).scale[ship] = value),
  'its own columns': (world, ship, value) => (world.columns(RigidBody, ship).drag[ship] = value),
  'a teleport': (world, ship, value) => teleport(world, ship, [value, 0, 0]),
  'a force after a push'(world, ship, value) {
    addForce(world, ship, [1, 0, 0]);
    world.get(ship, RigidBody).force[2] = value;
  },
  'a vector held while the table grows'(world, ship, value) {
    const { velocity } = world.get(ship, RigidBody);
    growTables(world);
    velocity[0] = value;
  },
  'a component that it has replaced'(world, ship, value) {
    world.remove(ship, RigidBody);
    world.add(ship, RigidBody, { mass: 2 });
    world.get(ship, RigidBody).drag = value;
  },
};

function expectUndone(action, cause) {
  const { world, ship } = createShip(action);
  const read = () => [Transform, RigidBody].map((each) => world.storage.table(each).read(ship));
  const [{ rotation, scale }, motion] = read();
  controllers.update(world);

  const faults = world.eventLog.thisTick.filter(({ type }) => type === Fault);
  expect(faults.map(({ message }) => message)).toEqual([expect.stringMatching(cause)]);
  expect([...positionOf(world, ship)]).toEqual([1, 2, 3]);
  expect(read()).toEqual([expect.objectContaining({ rotation, scale }), motion]);
}

test.each(Object.entries(WRITES))('a NaN in %s is reported and undone', (_, write) => {
  expectUndone((world, ship) => write(world, ship, NaN), /GuardedActor .* it wrote NaN/);
});

test.each(Object.entries(WRITES))('a throw undoes a write to %s', (_, write) => {
  expectUndone((world, ship) => {
    write(world, ship, 9);
    throw new Error('no luck');
  }, /GuardedActor .* no luck/);
});

test("a NaN that another has left in a ship's force does not empty its tank", () => {
  const { world, ship } = createShip((world, ship) => (world.get(ship, RigidBody).drag = 1));
  world.add(ship, Propellant, { impulse: 100 });
  world.get(ship, RigidBody).force[0] = NaN;
  controllers.update(world);
  expect(world.get(ship, Propellant).used).toBe(0);
});
