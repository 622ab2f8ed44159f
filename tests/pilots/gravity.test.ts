import { expect, test } from 'vitest';
import { Random } from '../../src/math/random';
import { startFlight } from '../support/flight';
import { body, eventsOf, hasReached, pilotLevel, runUntil } from './support';

/** A ball with 10 m/s² at its surface. */
function planet(name, radius, attributes = '') {
  return `<PhysicsModel name="${name}" type="kinematic"><Sphere radius="${radius}"/></PhysicsModel>
    <PhysicsEntity name="${name}" physicsModel="${name}" ${attributes}>
      <Gravity strength="${10 * radius * radius}"/>
    </PhysicsEntity>`;
}

async function expectToArrive({ points, ...setup }) {
  const targets = points.map((point) => `<Target mark="ground" position="${point}"/>`).join('');
  const flight = await startFlight(pilotLevel({ targets, ...setup }));
  runUntil(flight, 300, hasReached(points.length));
  const report = flight.run(10);
  expect(eventsOf(report, 'collision')).toEqual([]);
  expect(eventsOf(report, 'target')).toHaveLength(points.length);
}

const PLANET = planet('ground', 1000);

test.each([
  ['straight down', 12, ['1030 0 0'], PLANET],
  ['on a slant', 12, ['890 520 0'], PLANET],
  ['on the far side', 13, ['-1030 0 0'], PLANET],
  ['down, and up again', 13, ['1030 0 0', '3000 0 0'], PLANET],
  ['past a planet on which it could not hover', 4, ['-5000 2200 0'], PLANET],
  ['on a moving planet', 13, ['1030 0 0'], planet('ground', 1000, 'velocity="30 40 0"')],
  ['by way of a moon', 12, ['1030 0 0'], PLANET + planet('moon', 200, 'position="3000 50 0"')],
])('a ship arrives %s, and touches nothing', (_, maxForce, points, others) => {
  const pilot = `maxForce="${maxForce}" maxTorque="2" loop="false"`;
  return expectToArrive({ points, pilot, others, ship: 'position.x="5000"' });
});

test('a ship gets round a planet that crosses its path', async () => {
  const flight = await startFlight(
    pilotLevel({
      targets: '<Target position.x="-6000"/>',
      pilot: 'maxForce="13" maxTorque="1"',
      ship: 'position.x="6000"',
      others: planet('ground', 1000, 'position.y="-3000" velocity.y="80"'),
    }),
  );
  const report = runUntil(flight, 100, hasReached(1));
  expect(eventsOf(report, 'collision')).toEqual([]);
  expect(eventsOf(report, 'target')).toHaveLength(1);
});

test('a ship in orbit, too weak to hover, spirals out', () => {
  // A circular orbit's speed is √(GM / r).
  const ship = `position.y="1200" velocity.x="${Math.sqrt(1e7 / 1200)}"`;
  const pilot = 'maxForce="3" maxTorque="2"';
  return expectToArrive({ points: ['0 -3000 0'], pilot, others: PLANET, ship });
});

test('a ship with no reverse turns round in time on the way down', async () => {
  const torques = ['x', 'y', 'z'].flatMap((axis) => [
    `torque.${axis}="0.3"`,
    `torque.${axis}="-0.3"`,
  ]);
  const motors = ['force.x="13"', ...torques].map((motor) => `<Motor key="W" ${motor}/>`);
  const flight = await startFlight(`<level>${PLANET}
    <MotorController name="keys">${motors.join('')}</MotorController>
    ${body('ship', '', '', 'controller="keys" position.x="5000" rotation.y="180"')}
    <Mission><Reach position.x="1030" radius="10"/><Elapsed seconds="10"/></Mission>
  </level>`);
  flight.simulation.engageAutopilot();
  const report = runUntil(flight, 200, ({ outcome }) => outcome !== 'running');
  expect(eventsOf(report, 'collision')).toEqual([]);
  expect(report.outcome).toBe('win');
});

test.each([1, 2, 3])('a slow-turning ship keeps off a floor 15 m below route %i', (seed) => {
  const random = new Random(seed);
  const across = () => random.between(-300, 300).toFixed(1);
  return expectToArrive({
    points: Array.from({ length: 5 }, () => `${across()} 15 ${across()}`),
    pilot: 'maxForce="35" maxTorque="0.15" loop="false"',
    level: 'gravity="0 -9.8 0"',
    ship: 'position.y="15" rotation.z="90"',
    others: body('ground', 'type="static"', '<Plane/>', ''),
  });
});
