import { expect, test } from 'vitest';
import { FlightStatus } from '../../src/components/flight-status';
import { INPUT_STEPS } from '../../src/ecs/input';
import { radians } from '../../src/math/scalar';
import { expectNear } from '../support/expect-near';
import { fly, startFlight } from '../support/flight';

function flightLevel({ controls = '', ship = '', model = '', level = '' } = {}) {
  return `<level ${level}><PhysicsModel name="m" mass="2" ${model}/>
    <FlightController name="f" maxForce="80" maxSideForce="40" maxTorque="8" maxSpeed="100" sideSpeed="20"
                      turnRate="60" rollRate="90" boost="2" ${controls}/>
    <PhysicsEntity name="ship" physicsModel="m" controller="f" ${ship}/></level>`;
}

test.each([
  ['W PadLeftStickUp TouchLeftStickUp', [100, 0, 0]],
  ['S PadLeftStickDown TouchLeftStickDown', [-25, 0, 0]],
  ['A PadLeftStickLeft TouchLeftStickLeft', [0, 0, -20]],
  ['D PadLeftStickRight TouchLeftStickRight', [0, 0, 20]],
  ['R PadUp', [0, 20, 0]],
  ['F PadDown', [0, -20, 0]],
  ['Shift PadA TouchB', [200, 0, 0]],
])('each of %s asks for the velocity %j', async (keys, velocity) => {
  for (const key of keys.split(' ')) {
    expectNear((await fly(flightLevel(), 5, [key])).entities.ship.velocity, velocity, 0.05);
  }
});

const steering = (way) => `Arrow${way} MouseMove${way} PadRightStick${way} TouchRightStick${way}`;

test.each([
  [steering('Up'), [0, 0, 60]],
  [steering('Down'), [0, 0, -60]],
  [steering('Left'), [0, 60, 0]],
  [steering('Right'), [0, -60, 0]],
  ['Q PadLeftBumper', [-90, 0, 0]],
  ['E PadRightBumper', [90, 0, 0]],
])('each of %s asks for the turn rate %j, until it is let go', async (keys, rate) => {
  for (const key of keys.split(' ')) {
    const flight = await startFlight(flightLevel());
    expectNear(flight.run(0.5, [key]).entities.ship.angularVelocity, rate.map(radians), 1e-3);
    expectNear(flight.run(0.5).entities.ship.angularVelocity, [0, 0, 0], 1e-3);
  }
});

test('half a stick turns at less than half the rate', async () => {
  const { simulation, run } = await startFlight(flightLevel());
  for (let tick = 0; tick < 30; tick++)
    simulation.tick({ controls: { PadRightStickUp: INPUT_STEPS >> 1 } });
  const [, , pitch] = run(0).entities.ship.angularVelocity;
  expect(pitch).toBeGreaterThan(radians(10));
  expect(pitch).toBeLessThan(radians(30));
});

test('assist works within the thrust of each axis', async () => {
  const { ship } = (await fly(flightLevel({ ship: 'velocity="90 0 90"' }), 1 + 1 / 60)).entities;
  expectNear(ship.velocity, [90 - 80 / 2, 0, 90 - 40 / 2], 1e-6);
});

test('assist holds the speed against drag and gravity', async () => {
  const level = flightLevel({
    controls: 'throttle="0.5"',
    model: 'drag="0.5"',
    level: 'gravity="0 -9.8 0"',
  });
  expectNear((await fly(level, 5)).entities.ship.velocity, [25, 0, 0], 0.01);
});

test('the throttle stays put, and stops at 0 on the way to reverse', async () => {
  const flight = await startFlight(flightLevel());
  flight.run(2, ['W']);
  expectNear(flight.run(3).entities.ship.velocity, [100, 0, 0], 0.01);
  expectNear(flight.run(5, ['S']).entities.ship.velocity, [0, 0, 0], 0.01);
  flight.run(0.1);
  expect(flight.run(1, ['S']).entities.ship.velocity[0]).toBeLessThan(-10);
});

test('with assist off the ship is Newtonian, and the brake still stops it', async () => {
  const flight = await startFlight(flightLevel());
  flight.run(0.1, ['Z']);
  flight.run(4, ['W']);
  flight.run(0.1, ['E']);
  const { ship } = flight.run(2).entities;
  expectNear(ship.velocity, [(4 * 80) / 2, 0, 0], 1e-6);
  expectNear(ship.angularVelocity, [(0.1 * 8) / 0.8, 0, 0], 1e-6);

  expectNear(flight.run(6, ['X']).entities.ship.velocity, [0, 0, 0], 0.01);
  const { assist, braking } = flight.world.get(flight.world.find('ship'), FlightStatus);
  expect({ assist, braking }).toEqual({ assist: false, braking: true });
});
