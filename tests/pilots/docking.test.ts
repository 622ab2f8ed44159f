import { expect, test } from 'vitest';
import { measureDocking } from '../../src/gameplay/docking/measure';
import { radians } from '../../src/math/scalar';
import { expectNear } from '../support/expect-near';
import { fly, startFlight } from '../support/flight';
import { body, eventsOf, runUntil } from './support';

/** A cube with a crossbar, and a bay 16 m wide that opens towards +X. */
const STATION = `<PhysicsModel name="station" type="kinematic">
  <Box size="40 40 40"/><Box size="6 160 6"/>
  <Box size="20 2 20" position="30 9 0"/><Box size="20 2 20" position="30 -9 0"/>
  <Box size="20 20 2" position="30 0 9"/><Box size="20 20 2" position="30 0 -9"/>
</PhysicsModel>`;

function dockingLevel({ ship, station = '', port = 'position.x="30" maxRoll="10"', pilot = '' }) {
  return `<level player="ship">${STATION}<PhysicsModel name="ship"/>
    ${pilot && `<DockController name="dock" with="station" ${pilot}/>`}
    <PhysicsEntity name="station" physicsModel="station" ${station}>${port && `<DockingPort ${port}/>`}</PhysicsEntity>
    <PhysicsEntity name="ship" physicsModel="ship" ${pilot && 'controller="dock"'} ${ship}/>
    <Mission><Docked with="station"/></Mission>
  </level>`;
}

const TUG = 'maxForce="20" maxTorque="2" maxSideForce="8"';
const SPINNING = 'angularVelocity.x="12"';

test.each([
  ['from behind', { pilot: TUG, ship: 'position.x="-200"', station: SPINNING }],
  [
    'from the side, fast',
    { pilot: TUG, ship: 'position.z="300" velocity.z="-70"', station: SPINNING },
  ],
  [
    'with no side thrusters',
    { pilot: 'maxForce="20" maxTorque="1"', ship: 'position="-50 150 0"', station: SPINNING },
  ],
  [
    'with a station on the move',
    { pilot: TUG, ship: 'position.y="200"', station: 'velocity="10 0 40" rotation="0 70 30"' },
  ],
  [
    'at a port that swings round',
    { pilot: TUG, ship: 'position.x="-200"', station: 'angularVelocity.y="4"' },
  ],
])('a ship docks %s, and touches nothing', async (_, setup) => {
  const flight = await startFlight(dockingLevel(setup));
  const report = runUntil(flight, 120, ({ outcome }) => outcome !== 'running');
  expect(report.outcome).toBe('win');
  expect(eventsOf(report, 'collision')).toEqual([]);
});

test.each([
  ['within every limit', 'position.x="32" rotation="5 175 0" velocity.x="-1"', 'win'],
  ['too far out', 'position.x="35" rotation.y="180"', 'running'],
  ['too fast', 'position.x="33" rotation.y="180" velocity.x="-2.5"', 'running'],
  ['askew', 'position.x="30" rotation.y="165"', 'running'],
  ['rolled', 'position.x="30" rotation="15 180 0"', 'running'],
])('a ship that is %s', async (_, ship, outcome) => {
  expect((await fly(dockingLevel({ ship }), 2)).outcome).toBe(outcome);
});

test('the goal fails if the station is destroyed, or has no port', async () => {
  const flight = await startFlight(dockingLevel({ ship: 'position.x="200"' }));
  flight.run(0.1);
  flight.world.destroy(flight.world.find('station'));
  expect(flight.run(0.1).outcome).toBe('lose');
  expect((await fly(dockingLevel({ ship: 'position.x="200"', port: '' }), 0.1)).outcome).toBe(
    'lose',
  );
});

test('measures are taken from the berth, as it moves with the station', async () => {
  const { world } = await startFlight(
    dockingLevel({
      station: 'rotation.y="90" angularVelocity.y="10"',
      ship: 'position="0 4 -33" rotation="20 -90 0" velocity.z="5"',
    }),
  );
  const measure = measureDocking(world, world.find('ship'), world.find('station'));
  expectNear(measure.offset, [3, 4, 0], 1e-9);
  expectNear([measure.distance, measure.closingSpeed], [5, 5], 1e-9);
  expectNear(measure.speed, Math.hypot(5, 30 * radians(10)), 1e-9);
  expectNear([measure.angle, measure.roll], [0, radians(20)], 1e-9);
});

function blockedLevel(pilot, rock, others = '') {
  const setup = { pilot, ship: 'position="200 20 0"' };
  const blocker = body('rock', 'type="static"', '<Sphere radius="6"/>', `position.x="${rock}"`);
  return dockingLevel(setup).replace('<Mission>', `${blocker}${others}<Mission>`);
}

test.each([
  ['a tug', TUG],
  ['a ship with no side thrusters', 'maxForce="20" maxTorque="1"'],
])('%s waits calmly while the bay is blocked, and docks once it is clear', async (_, pilot) => {
  const flight = await startFlight(blockedLevel(pilot, 47));
  flight.run(40);
  for (let second = 0; second < 20; second++) {
    expectNear(flight.run(1).entities.ship.velocity, [0, 0, 0], 1);
  }
  flight.world.destroy(flight.world.find('rock'));
  const report = runUntil(flight, 120, ({ outcome }) => outcome !== 'running');
  expect(report.outcome).toBe('win');
  expect(eventsOf(report, 'collision')).toEqual([]);
});

test('a ship goes round a rock in the lane that has room behind it', async () => {
  const flight = await startFlight(blockedLevel(TUG, 80));
  const report = runUntil(flight, 60, ({ outcome }) => outcome !== 'running');
  expect(report.outcome).toBe('win');
  expect(eventsOf(report, 'collision')).toEqual([]);
});

test('ships queue at rest for a berth that is taken', async () => {
  const others = ['0 200 50', '150 0 -150', '300 0 0']
    .map(
      (place, index) =>
        `<PhysicsEntity name="s${index}" physicsModel="ship" controller="dock" position="${place}"/>`,
    )
    .join('');
  const level = dockingLevel({ pilot: TUG, ship: 'position.x="90"' });
  const { entities, events, outcome } = await fly(
    level.replace('<Mission>', `${others}<Mission>`),
    70,
  );
  expect(outcome).toBe('win');
  for (const { velocity } of Object.values(entities)) expectNear(velocity, [0, 0, 0], 0.5);
  expect(events.filter(({ type }) => type === 'collision')).toEqual([]);
});

test('a ship with side thrust alone docks', async () => {
  const pilot = 'maxForce="0" maxTorque="2" maxSideForce="15"';
  const flight = await startFlight(dockingLevel({ pilot, ship: 'position="150 90 0"' }));
  const report = runUntil(flight, 120, ({ outcome }) => outcome !== 'running');
  expect(report.outcome).toBe('win');
  expect(eventsOf(report, 'collision')).toEqual([]);
});
