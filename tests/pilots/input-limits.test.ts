import { expect, test } from 'vitest';
import { defineController } from '../../src/ecs';
import { vec3 } from '../../src/math/vector';
import { drivesShip, inputLimits, thrustLimits, withLimits } from '../../src/steering';
import { expectNear } from '../support/expect-near';
import { startFlight } from '../support/flight';
import { axisOf, runUntil } from './support';

function playerLevel(motors, rest = '', controllers = 'keys') {
  return `<level><PhysicsModel name="m"/>
    <MotorController name="keys">${motors.map((motor) => `<Motor key="W" ${motor}/>`).join('')}</MotorController>
    <PhysicsEntity name="ship" physicsModel="m" controller="${controllers}"/>${rest}</level>`;
}

const bothWays = (attribute, size) => [`${attribute}="${size}"`, `${attribute}="${-size}"`];
const ROLL = bothWays('torque.x', 2);
const YAW = bothWays('torque.y', 2);
const PITCH = bothWays('torque.z', 2);

test('motors add up on each axis and in each sense, off-centre ones with their torque', async () => {
  const motors = ['force.x="30"', 'force.x="5" position.z="2"', 'force.x="-10"', 'torque.z="-3"'];
  const { world } = await startFlight(playerLevel(motors));
  const { force, torque } = inputLimits(world, world.find('ship'));
  expectNear([...force.min, ...force.max], [-10, 0, 0, 35, 0, 0], 1e-12);
  expectNear([...torque.min, ...torque.max], [0, 0, -3, 0, 10, 0], 1e-12);
});

test("a user's controller can state its limits", async () => {
  const spec = { tag: 'Rocket', doc: 'Pushes.', update() {} };
  const plain = defineController(spec);
  const rocket = withLimits(defineController(spec), () =>
    thrustLimits({ maxForce: 7, maxReverseForce: 0, maxTorque: 0 }),
  );
  const level = playerLevel(['force.x="30"'], '<Rocket name="rocket"/>', 'keys rocket');
  const { world } = await startFlight(level, [rocket]);
  expect(inputLimits(world, world.find('ship')).force.max[0]).toBe(37);
  expect([plain, rocket].map(drivesShip)).toEqual([false, true]);
});

const ERRAND = `<Mission>
  <Reach position="-150 60 90" radius="8"/><Reach position="40 -50 -120" radius="8"/>
</Mission>`;

async function flyErrand(motors, onSecond = () => {}) {
  const flight = await startFlight(playerLevel(motors, ERRAND));
  flight.simulation.engageAutopilot();
  return runUntil(
    flight,
    60,
    (report) => onSecond(report.entities.ship) ?? report.outcome !== 'running',
  );
}

test.each([
  ['no reverse', ['force.x="20"', ...ROLL, ...YAW, ...PITCH]],
  ['no roll', [...bothWays('force.x', 20), ...YAW, ...PITCH]],
  ['no yaw', [...bothWays('force.x', 20), ...ROLL, ...PITCH]],
  ['no pitch and no reverse', ['force.x="20"', ...ROLL, ...YAW]],
  ['no torque', ['x', 'y', 'z'].flatMap((axis) => bothWays(`force.${axis}`, 10))],
])('the autopilot gets there with %s', async (_, motors) => {
  expect((await flyErrand(motors)).outcome).toBe('win');
});

test.each([
  ['yaw to the left alone', ['torque.y="3"'], '-150 0 90'],
  ['roll, and pitch upwards', [...ROLL, 'torque.z="3"'], '-150 -60 90'],
  ['yaw, and pitch downwards', [...YAW, 'torque.z="-3"'], '100 160 90'],
  ['yaw and pitch, each one way', ['torque.y="-3"', 'torque.z="3"'], '-150 -60 -90'],
])('with drag to stop its spin, a ship gets there by %s', async (_, torques, place) => {
  const mission = `<Mission><Reach position="${place}" radius="8"/></Mission>`;
  const xml = playerLevel(['force.x="20"', ...torques], mission);
  const flight = await startFlight(xml.replace('name="m"', 'name="m" drag="0.3" angularDrag="3"'));
  flight.simulation.engageAutopilot();
  expect(runUntil(flight, 60, ({ outcome }) => outcome !== 'running').outcome).toBe('win');
});

test('with direct-rate motors it keeps to their rates, and moves only along the nose', async () => {
  const motors = [
    'velocity.x="20"',
    ...bothWays('angularVelocity.y', 45),
    ...bothWays('angularVelocity.z', 45),
  ];
  const report = await flyErrand(motors, (ship) => {
    expect(vec3.length(ship.velocity)).toBeLessThan(20.1);
    expect(vec3.length(ship.angularVelocity)).toBeLessThan((Math.SQRT2 * Math.PI) / 4 + 1e-3);
    expect(vec3.length(vec3.cross([], ship.velocity, axisOf(ship, [1, 0, 0])))).toBeLessThan(4);
  });
  expect(report.outcome).toBe('win');
});

test.each([
  ['side thrust alone', [...bothWays('force.z', 20), ...ROLL, ...YAW, ...PITCH]],
  ['one thruster, which points down', ['force.y="-20"', ...ROLL, ...YAW, ...PITCH]],
  ['side thrust and no roll', [...bothWays('force.y', 20), ...YAW, ...PITCH]],
  ['roll alone, and one side thruster', [...bothWays('force.x', 20), 'force.y="20"', ...ROLL]],
  ['yaw alone, and thrusters up and down', ['force.x="20"', ...bothWays('force.y', 20), ...YAW]],
  ['a direct motor to the side', ['velocity.z="20"', ...ROLL, ...YAW, ...PITCH]],
])('the autopilot gets there with %s', async (_, motors) => {
  expect((await flyErrand(motors)).outcome).toBe('win');
});

test.each([
  [
    'no torque and no main engine',
    [...bothWays('force.y', 9), ...bothWays('force.z', 9)],
    '0 90 -70',
  ],
  ['no torque and no brakes', ['force.x="9"', 'force.y="9"'], '120 50 0'],
  ['yaw alone, and no way down', ['force.x="9"', 'force.y="9"', ...YAW], '-90 70 60'],
])('a ship with %s reaches a place that its thrusters can', async (_, motors, place) => {
  const mission = `<Mission><Reach position="${place}" radius="8"/></Mission>`;
  const flight = await startFlight(playerLevel(motors, mission));
  flight.simulation.engageAutopilot();
  expect(runUntil(flight, 60, ({ outcome }) => outcome !== 'running').outcome).toBe('win');
});
