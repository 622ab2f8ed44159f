import { expect, test } from 'vitest';
import { measureDocking } from '../../src/gameplay/docking/measure';
import { radians } from '../../src/math/scalar';
import { expectNear } from '../support/expect-near';
import { fly, startFlight } from '../support/flight';
import { eventsOf, runUntil } from './support';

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
