import { describe, expect, test } from 'vitest';
import { vec3 } from '../../src/math/vector';
import { expectNear } from '../support/expect-near';
import { fly, startFlight } from '../support/flight';
import { body, eventsOf, hasReached, pilotLevel, runUntil } from './support';

const solid = (shapes, attributes = '') => body('solid', 'type="static"', shapes, attributes);
const targets = '<Target position.x="500"/>';

const CUP = `<Box size="4 120 120" position.x="60"/>
  <Box size="120 4 120" position.y="60"/><Box size="120 4 120" position.y="-60"/>
  <Box size="120 120 4" position.z="60"/><Box size="120 120 4" position.z="-60"/>`;
const FIELD = `<PhysicsModel name="rock" density="100"/>
  <Scatter count="400" shape="box" size="300 300 300" position.x="250" scale="3 10" speed="0 3">
    <PhysicsEntity physicsModel="rock"/>
  </Scatter>`;

const OBSTACLES = {
  'a moon': { others: solid('<Sphere radius="120"/>', 'position.x="250"') },
  'a wall': { others: solid('<Box size="1 400 400"/>', 'position.x="60" rotation.y="20"') },
  'the cup that it starts in': { others: solid(CUP) },
  'a rock just ahead': { others: solid('<Sphere radius="6"/>', 'position.x="14"') },
  'a rock that comes head on': {
    others: body('rock', '', '<Sphere radius="5"/>', 'position.x="600" velocity.x="-60"'),
  },
  'the spokes of a wheel': {
    ship: 'position.y="40"',
    others: body(
      'wheel',
      'type="kinematic"',
      '<Box size="10 300 30"/><Box size="10 30 300"/>',
      'position.x="250" angularVelocity.x="25"',
    ),
  },
  'a field of rocks': { others: FIELD },
  'a floor that it is falling towards': {
    level: 'gravity="0 -4 0"',
    ship: 'velocity.y="-15"',
    others: solid('<Plane/>', 'position.y="-60"'),
  },
};

describe.each([
  ['an agile ship', 'maxForce="35" maxTorque="5"'],
  ['a slow-turning ship', 'maxForce="20" maxTorque="0.4"'],
])('%s', (_, pilot) => {
  test.each(Object.keys(OBSTACLES))('gets past %s', async (name) => {
    const flight = await startFlight(pilotLevel({ targets, pilot, ...OBSTACLES[name] }));
    const report = runUntil(flight, 90, hasReached(1));
    expect(eventsOf(report, 'collision')).toEqual([]);
    expect(eventsOf(report, 'target')).toHaveLength(1);
  });
});

test('a ship on station steps out of the way, and comes back', async () => {
  const others = body('rock', '', '<Sphere radius="6"/>', 'position.z="300" velocity.z="-50"');
  const report = await fly(pilotLevel({ targets: '<Target/>', others }), 15);
  expect(eventsOf(report, 'collision')).toEqual([]);
  expectNear(report.entities.ship.position, [0, 0, 0], 5);
});

test('a target at the centre of a mark is reached and held without touching the mark', async () => {
  const others = body('mark', '', '<Sphere radius="3"/>', 'position.x="200" velocity.z="15"');
  const report = await fly(pilotLevel({ targets: '<Target mark="mark"/>', others }), 20);
  expect(eventsOf(report, 'collision')).toEqual([]);
  expect(vec3.distance(report.entities.ship.position, report.entities.mark.position)).toBeLessThan(
    10,
  );
});

test.each([
  [
    'a sensor',
    body('zone', 'type="static" response="sensor"', '<Sphere radius="50"/>', 'position.x="150"'),
  ],
  [
    'a hole',
    solid(
      '<Box size="2 90 200" position.y="55"/><Box size="2 90 200" position.y="-55"/>',
      'position.x="150"',
    ),
  ],
  [
    'a body on another layer',
    body(
      'ghost',
      'type="static" layers="ghosts" collidesWith="ghosts"',
      '<Sphere radius="50"/>',
      'position.x="150"',
    ),
  ],
])('it flies straight through %s', async (_, others) => {
  const [x, y, z] = (await fly(pilotLevel({ targets, others }), 4)).entities.ship.position;
  expect(x).toBeGreaterThan(250);
  expectNear([y, z], [0, 0], 1e-6);
});
