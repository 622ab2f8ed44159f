import fc from 'fast-check';
import { expect, test } from 'vitest';
import { toLocal } from '../../src/components/body';
import { RigidBody } from '../../src/components/rigid-body';
import { Random } from '../../src/math/random';
import { vec3 } from '../../src/math/vector';
import { leadPoint } from '../../src/steering';
import { expectNear } from '../support/expect-near';
import { fly, startFlight } from '../support/flight';
import { axisOf, body, eventsOf, hasReached, pilotLevel, runUntil } from './support';

/** A route's time, over that of a point with the same thrust that stops at every target. */
async function routeRatio({ seed, maxForce, maxTorque, span = 600, radius = 10 }) {
  const random = new Random(seed);
  const points = Array.from({ length: 6 }, () =>
    [0, 0, 0].map(() => random.between(-span / 2, span / 2)),
  );
  const ideal = points
    .map(
      (point, index) =>
        2 * Math.sqrt(vec3.distance(point, points[index - 1] ?? [0, 0, 0]) / maxForce),
    )
    .reduce((sum, seconds) => sum + seconds);
  const targets = points
    .map((point) => `<Target position="${point.join(' ')}" radius="${radius}"/>`)
    .join('');
  const pilot = `maxForce="${maxForce}" maxTorque="${maxTorque}" loop="false"`;
  const report = runUntil(await startFlight(pilotLevel({ targets, pilot })), 150, hasReached(6));
  return (eventsOf(report, 'target')[5]?.time ?? Infinity) / ideal;
}

test.each([
  ['an agile ship', 35, 5, 1.05],
  ['a slow-turning ship', 20, 0.4, 1.2],
  ['a barge', 10, 0.12, 1.35],
])('with no drag, %s keeps near the stop-and-go time', async (_, maxForce, maxTorque, limit) => {
  for (const seed of [1, 2]) {
    expect(await routeRatio({ seed, maxForce, maxTorque })).toBeLessThan(limit);
  }
});

test.each([
  ['small targets that lie close together', { maxForce: 20, maxTorque: 0.4, span: 100, radius: 1 }],
  [
    'with engines far stronger than its torque',
    { maxForce: 200, maxTorque: 0.4, span: 200, radius: 3 },
  ],
])('a ship that turns slowly does not orbit %s', async (_, route) => {
  expect(await routeRatio({ seed: 3, ...route })).toBeLessThan(Infinity);
});

test('a lopsided, tumbling ship arrives, and never exceeds its thrust or torque', async () => {
  const flight = await startFlight(
    pilotLevel({
      targets: '<Target position="-100 80 40"/><Target position="90 0 -150"/>',
      pilot: 'maxForce="900" maxTorque="400" maxSideForce="100" loop="false"',
      model: 'mass="40"',
      shapes: '<Box size="8 1 2" rotation="20 10 0"/><Sphere radius="1" position="2 1 1"/>',
      ship: 'angularVelocity="200 -90 40" velocity="20 0 30"',
    }),
  );
  const { world, simulation } = flight;
  const ship = world.find('ship');
  const peaks = [0, 0, 0];
  for (let tick = 0; tick < 30 * 60; tick++) {
    simulation.tick();
    const { force, torque } = world.get(ship, RigidBody);
    const [along, y, z] = toLocal(world, ship, force);
    vec3.max(peaks, peaks, [Math.abs(along), Math.hypot(y, z), vec3.length(torque)]);
  }
  for (const share of vec3.divide([], peaks, [900, 100, 400])) {
    expect(share).toBeGreaterThan(0.95);
    expect(share).toBeLessThan(1 + 1e-9);
  }
  expectNear(flight.run(0).entities.ship.position, [90, 0, -150], 10);
});

test('it flies a long leg nose first, and keeps to its top speed', async () => {
  const pilot = 'maxForce="35" maxTorque="5" maxSpeed="60"';
  const { ship } = (await fly(pilotLevel({ targets: '<Target position.x="-2000"/>', pilot }), 8))
    .entities;
  expectNear(axisOf(ship, [1, 0, 0]), [-1, 0, 0], 0.05);
  expectNear(ship.velocity, [-60, 0, 0], 0.5);
});

test.each([
  ['an agile ship', 'maxForce="15" maxTorque="5"'],
  ['a slow-turning ship', 'maxForce="25" maxTorque="0.5"'],
])('under gravity %s arrives and hovers', async (_, pilot) => {
  const targets = '<Target position="150 -80 40"/>';
  const { ship } = (await fly(pilotLevel({ targets, pilot, level: 'gravity="0 -9.8 0"' }), 40))
    .entities;
  expectNear(ship.position, [150, -80, 40], 10);
  expectNear(ship.velocity, [0, 0, 0], 0.5);
});

test('it meets a crossing mark about as soon as it could match its speed and close the gap', async () => {
  const targets = '<Target mark="runner" position.y="30"/>';
  const others = body('runner', '', '', 'position.x="600" velocity.z="80"');
  const report = await fly(pilotLevel({ targets, others }), 20);
  expect(eventsOf(report, 'target')[0].time).toBeLessThan(80 / 35 + 2 * Math.sqrt(600 / 35));
  const { ship, runner } = report.entities;
  expectNear(vec3.subtract([], ship.position, runner.position), [0, 30, 0], 5);
});

test('it holds station on a mark that keeps accelerating', async () => {
  const others = `<CruiseController name="cruise" speed="1000" maxForce="15"/>
    <PhysicsEntity name="lead" physicsModel="ship" controller="cruise" position.z="60"/>`;
  const targets = '<Target mark="lead" position.y="20" radius="5"/>';
  const { ship, lead } = (await fly(pilotLevel({ targets, others }), 15)).entities;
  expectNear(vec3.subtract([], ship.position, lead.position), [0, 20, 0], 5);
});

test("a guard keeps its place in a turning leader's axes, the same way up", async () => {
  const { guard, lead } = (
    await fly(
      `<level><PhysicsModel name="m"/>
        <GuardController name="guard" leader="lead" offset="-10 0 25" maxForce="35" maxTorque="5" maxSideForce="15"/>
        <PhysicsEntity name="lead" physicsModel="m" velocity.x="30" rotation.x="40" angularVelocity.y="8"/>
        <PhysicsEntity name="guard" physicsModel="m" controller="guard" position="-100 50 0"/>
      </level>`,
      20,
    )
  ).entities;
  expectNear(vec3.subtract([], guard.position, lead.position), axisOf(lead, [-10, 0, 25]), 1);
  expectNear(axisOf(guard, [0, 1, 0]), axisOf(lead, [0, 1, 0]), 0.1);
});

test('a shot at the lead point meets its target, and none is offered for a target too fast', () => {
  const vector = (size) =>
    fc.array(fc.integer({ min: -size, max: size }), { minLength: 3, maxLength: 3 });
  const motion = fc.record({ position: vector(1000), velocity: vector(100) });
  const meets = fc.property(motion, motion, (shooter, target) => {
    fc.pre(vec3.distance(shooter.position, target.position) > 0);
    const aim = vec3.subtract([], leadPoint(shooter, target, 400), shooter.position);
    const seconds = vec3.length(aim) / 400;
    const shot = vec3.add(
      [],
      vec3.scaleAndAdd([], shooter.position, shooter.velocity, seconds),
      aim,
    );
    expectNear(shot, vec3.scaleAndAdd([], target.position, target.velocity, seconds), 1e-6);
  });
  fc.assert(meets, { seed: 1 });

  const still = { position: [0, 0, 0], velocity: [0, 0, 0] };
  expect(leadPoint(still, { position: [100, 0, 0], velocity: [500, 0, 0] }, 400)).toBeUndefined();
});

test.each([
  ['in open space', 0, ''],
  ['under gravity', 0, 'gravity="0 -9.8 0"'],
  ['with a main engine too weak to hover', 2, 'gravity="0 -9.8 0"'],
])('a ship flies by its side thrusters %s', async (_, maxForce, level) => {
  const pilot = `maxForce="${maxForce}" maxSideForce="30" maxTorque="5"`;
  const targets = '<Target position="200 30 -40"/>';
  const { ship } = (await fly(pilotLevel({ targets, pilot, level }), 20)).entities;
  expectNear(ship.position, [200, 30, -40], 5);
  expectNear(ship.velocity, [0, 0, 0], 0.5);
});
