/** The steering functions take a reference as well as an id, also once ids have been reused. */
import {
  defineController,
  entity,
  flyAt,
  flyTo,
  goalOn,
  inputLimits,
  keepFormation,
  NO_ENTITY,
  PILOT_STATE,
  pointOn,
  positionOf,
  spawnAt,
  takeHelm,
  thrustLimits,
  timeOfEntry,
  vec3,
} from 'driftwing';
import { startFlight } from 'driftwing/test';
import { expect, test } from 'vitest';
import { expectNear } from '../support/expect-near';

const LIMITS = thrustLimits({ maxForce: 35, maxTorque: 5, maxSideForce: 15 });

const LEVEL = `<level>
  <PhysicsModel name="ship" mass="2"/>
  <PhysicsModel name="rock" type="static"><Sphere radius="20"/></PhysicsModel>
  <FlightController name="keys" maxForce="70" maxTorque="5"/>
  <Prefab name="ship" physicsModel="ship"/>
  <Prefab name="player" physicsModel="ship" controller="keys"/>
  <Prefab name="rock" physicsModel="rock"/>
  <Entity name="first"/>
  <Entity name="second"/>
</level>`;

/** Whatever the test spawns first takes the id of a destroyed entity. */
async function startWithFreedIds() {
  const flight = await startFlight(LEVEL);
  const { world, level } = flight;
  const freed = [world.find('first'), world.find('second')];
  const gone = world.refer(freed[0]);
  for (const id of freed) world.destroy(id);
  flight.run(0.1);

  function spawn(name, placement) {
    const ref = spawnAt(world, { ...level.prefabs.get(name), name }, placement);
    expect(freed).toContain(world.resolve(ref));
    return ref;
  }
  return { ...flight, spawn, gone };
}

test('a reference gives the helm, limits, goals and time of entry of its entity', async () => {
  const { world, run, spawn, gone } = await startWithFreedIds();
  const player = spawn('player', { position: [0, 50, 0] });
  const ship = spawn('ship', { position: [100, 0, 0], velocity: [60, 0, 0] });
  run(1 / 60);

  expect(takeHelm(world, ship, LIMITS)).toMatchObject({
    entity: world.resolve(ship),
    thrust: 17.5,
  });
  expect(inputLimits(world, player).force.max[0]).toBe(70);
  expectNear(goalOn(world, ship, [0, 30, 0]).position, [101, 30, 0], 1e-9);
  expectNear(pointOn(world, ship, [0, 0, 5]).position, [101, 0, 5], 1e-9);
  const target = { position: [110.25, 0, 0], radius: 10, mark: NO_ENTITY };
  expect(timeOfEntry(world, ship, target, 0)).toBeCloseTo(0.25);
  expect(() => takeHelm(world, gone, LIMITS)).toThrow(/is gone/);
  expect(() => goalOn(world, gone)).toThrow(/is gone/);
});

/** Flies a ship from the origin for 15 s, with a rock at x = 200 as its quarry. */
async function flyAgainstRock(steer) {
  const { world, run, spawn } = await startWithFreedIds();
  const quarry = spawn('rock', { position: [200, 0, 0] });
  const ship = spawn('ship', {});
  const Pilot = defineController({
    tag: 'TestPilot',
    doc: '',
    fields: { quarry: entity({ doc: '' }) },
    state: PILOT_STATE,
    update: (_, id, self) => steer(takeHelm(world, world.refer(id), LIMITS), self),
  });
  world.addController(ship, Pilot, { quarry });
  const hasHit = run(15).events.some(({ type }) => type === 'collision');
  return { hasHit, position: positionOf(world, ship) };
}

test('a ship keeps formation on a reference', async () => {
  const { position } = await flyAgainstRock((helm, self) =>
    keepFormation(helm, self.quarry, [0, 60, 0], self),
  );
  expect(vec3.distance(position, [200, 60, 0])).toBeLessThan(2);
});

test.each([
  ['flyTo', flyTo, { position: [400, 0, 0] }],
  ['flyAt', flyAt, { velocity: [30, 0, 0] }],
])('%s ignores the body that a reference names', async (_, fly, goal) => {
  const avoiding = await flyAgainstRock((helm, self) => fly(helm, goal, self));
  const ignoring = await flyAgainstRock((helm, self) =>
    fly(helm, { ...goal, ignore: self.quarry }, self),
  );
  expect([avoiding.hasHit, ignoring.hasHit]).toEqual([false, true]);
});
