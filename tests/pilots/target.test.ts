import { expect, test } from 'vitest';
import { teleport } from '../../src/components/body';
import { Target } from '../../src/components/target';
import { expectNear } from '../support/expect-near';
import { fly, startFlight } from '../support/flight';
import { axisOf, body, eventsOf, hasReached, pilotLevel, runUntil } from './support';

const DRIFTER = 'maxForce="0" maxTorque="0" loop="false"';
const indices = (report, entity = 'ship') =>
  eventsOf(report, 'target', entity).map((event) => event.index);

test('a target counts at its radius, also when one tick jumps over it', async () => {
  const targets = `<Target position.x="400" radius="100"/><Target position.x="905" radius="0.5"/>
    <Target position="1200 10.5 0"/>`;
  const report = await fly(pilotLevel({ targets, pilot: DRIFTER, ship: 'velocity.x="600"' }), 3);
  const times = eventsOf(report, 'target').map((event) => event.time);
  expectNear(times, [300 / 600, 904.5 / 600], 1 / 60);
});

test('one tick passes several targets, but only in their order', async () => {
  const at = (...places) => places.map((x) => `<Target position.x="${x}" radius="1"/>`).join('');
  const passed = async (targets) =>
    indices(await fly(pilotLevel({ targets, pilot: DRIFTER, ship: 'velocity.x="6000"' }), 1));
  expect(await passed(at(120, 150, 180))).toEqual([0, 1, 2]);
  expect(await passed(at(120, 180, 150))).toEqual([0, 1]);
});

test('a mark that sweeps over a ship at rest is reached', async () => {
  const others = body('mark', '', '', 'position="-550 20 0" velocity.x="6000"');
  const targets = '<Target mark="mark" position.y="-20" radius="1"/>';
  expect(indices(await fly(pilotLevel({ targets, pilot: DRIFTER, others }), 1))).toEqual([0]);
});

test('a teleport passes no target', async () => {
  const flight = await startFlight(
    pilotLevel({ targets: '<Target position.x="50"/>', pilot: DRIFTER }),
  );
  teleport(flight.world, flight.world.find('ship'), [100, 0, 0]);
  expect(indices(flight.run(0.1))).toEqual([]);
});

test('simple steering is the textbook law', async () => {
  const pilot = 'maxForce="10" maxTorque="2" steering="simple"';
  const { ship } = (
    await fly(pilotLevel({ targets: '<Target position="-300 400 0"/>', pilot }), 2 / 60)
  ).entities;
  // One tick of force 10·(-0.6) on 1 kg, and of torque 2·0.8 on a solid sphere's 0.4 kg·m².
  expectNear(ship.velocity, [-6 / 60, 0, 0], 1e-4);
  expectNear(ship.angularVelocity, [0, 0, 4 / 60], 1e-4);
  expect(axisOf(ship, [1, 0, 0])[1]).toBeGreaterThan(0);
});

test.each(['simple', 'autopilot'])(
  '%s: each ship loops through the targets on its own',
  async (steering) => {
    const report = await fly(
      pilotLevel({
        targets: '<Target position.x="80"/><Target position="80 0 80"/><Target position.y="50"/>',
        pilot: `maxForce="35" maxTorque="5" steering="${steering}"`,
        model: 'drag="1" angularDrag="5"',
        others:
          '<PhysicsEntity name="late" physicsModel="ship" controller="pilot" position.x="-200"/>',
      }),
      35,
    );
    expect(indices(report).slice(0, 5)).toEqual([0, 1, 2, 0, 1]);
    expect(indices(report, 'late').slice(0, 5)).toEqual([0, 1, 2, 0, 1]);
    expect(eventsOf(report, 'target', 'late')[0].time).toBeGreaterThan(280 / 35);
  },
);

test('a destroyed mark is skipped, and the HUD is told which target is next', async () => {
  const flight = await startFlight(
    pilotLevel({
      targets: '<Target mark="mark"/><Target position.z="100"/>',
      others: body('mark', '', '', 'position.x="5000"'),
    }),
  );
  const { world } = flight;
  const current = () => world.get(world.find('ship'), Target).current;
  flight.run(0.5);
  expect(current()).toBe(0);
  world.destroy(world.find('mark'));
  flight.run(0.1);
  expect(current()).toBe(1);
  expect(indices(runUntil(flight, 20, hasReached(1)))).toEqual([1]);
  expect(current()).toBe(-1);
});

test('an only target is reached once, and held', async () => {
  const pilot = 'maxForce="35" maxTorque="5"';
  const report = await fly(pilotLevel({ targets: '<Target position="90 40 0"/>', pilot }), 15);
  expect(indices(report)).toEqual([0]);
  expectNear(report.entities.ship.position, [90, 40, 0], 5);
  expectNear(report.entities.ship.velocity, [0, 0, 0], 0.05);
  expectNear(report.entities.ship.angularVelocity, [0, 0, 0], 0.05);
});
