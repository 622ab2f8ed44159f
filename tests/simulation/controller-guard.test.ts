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
  return { world, ship, spawn };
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

function faultsIn(world) {
  return world.eventLog.thisTick.filter(({ type }) => type === Fault).map(({ message }) => message);
}

function expectUndone(action, cause) {
  const { world, ship } = createShip(action);
  const read = () => [Transform, RigidBody].map((each) => world.storage.table(each).read(ship));
  const [{ rotation, scale }, motion] = read();
  controllers.update(world);

  expect(faultsIn(world)).toEqual([expect.stringMatching(cause)]);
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

/** A ship that writes to a second one, whose own controller then thrusts. Gives both. */
function createPair(write) {
  const { world, ship, spawn } = createShip((world, entity) => {
    if (entity === ship) write(world, victim);
    else addForce(world, victim, [0, 8, 0]);
  });
  const victim = spawn({ position: [10, 20, 30], velocity: [1, 1, 1], mass: 2 });
  world.addController(victim, Actor);
  world.flush();
  controllers.update(world);
  return { world, ship, victim };
}

test.each(Object.entries(WRITES).filter(([name]) => name !== 'all columns'))(
  "a NaN in %s of another body is its writer's fault, and is undone",
  (_, write) => {
    const { world, ship, victim } = createPair((world, victim) => write(world, victim, NaN));
    const cause = `entity ${ship} is switched off: it wrote NaN to \\w+ of unnamed entity ${victim}`;
    expect(faultsIn(world)).toEqual([expect.stringMatching(cause)]);
    const { mass, drag, velocity, force } = world.get(victim, RigidBody);
    expect([mass, drag, ...velocity, ...force]).toEqual([2, 0, 1, 1, 1, 0, 8, 0]);
    expect([...positionOf(world, victim)]).toEqual([10, 20, 30]);
  },
);

test('a controller that throws leaves no NaN in another body, and its sound writes stand', () => {
  const { world, victim } = createPair((world, victim) => {
    world.get(victim, RigidBody).drag = 3;
    world.get(victim, RigidBody).force[0] = Infinity;
    throw new Error('no luck');
  });
  expect(faultsIn(world)).toEqual([expect.stringContaining('no luck')]);
  const { drag, force } = world.get(victim, RigidBody);
  expect([drag, ...force]).toEqual([3, 0, 8, 0]);
});

test('a NaN that came through a whole column switches off no controller that meets it', () => {
  const { world, victim } = createPair((world, victim) => {
    world.columns(RigidBody).force[3 * victim] = NaN;
    addForce(world, victim, [1, 0, 0]);
  });
  expect(world.get(victim, RigidBody).force[0]).toBeNaN();
  expect(faultsIn(world)).toEqual([]);
});

test("a NaN that another has left in a ship's force does not empty its tank", () => {
  const { world, ship } = createShip((world, ship) => (world.get(ship, RigidBody).drag = 1));
  world.add(ship, Propellant, { impulse: 100 });
  world.get(ship, RigidBody).force[0] = NaN;
  controllers.update(world);
  expect(world.get(ship, Propellant).used).toBe(0);
});
