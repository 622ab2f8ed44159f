import { expect, test } from 'vitest';
import { vec3 } from '../../src/math/vector';
import { fly, startFlight } from '../support/flight';
import { runUntil } from './support';

const FAST = 'maxForce="50" maxTorque="5" maxSideForce="30" maxSpeed="100"';
const SLOW = 'maxForce="20" maxTorque="2" maxSideForce="10" maxSpeed="60"';

const ship = (name, controller, rest = '') =>
  `<PhysicsEntity name="${name}" physicsModel="m" controller="${controller}" ${rest}/>`;
const guards = (entity, target, rest = '') =>
  `<GiveOrder entity="${entity}" task="guard" target="${target}" ${rest}/>`;
const marks = (name, mark) =>
  `<TargetController name="${name}" ${FAST}><Target mark="${mark}" position.x="40"/></TargetController>`;

test.each([
  ['orders to guard each other', ['fast', 'slow'], guards('a', 'b') + guards('b', 'a')],
  [
    'places that cannot both be kept',
    ['fast', 'slow'],
    guards('a', 'b', 'position.x="50"') + guards('b', 'a', 'position.x="50"'),
  ],
  ['a ring of three', ['fast', 'slow'], guards('a', 'b') + guards('b', 'c') + guards('c', 'a')],
  ['an order and a formation', ['fast', 'wing'], guards('a', 'b')],
  ['a mark on its own guard', ['toB', 'wing'], ''],
  ['marks on each other', ['toB', 'toA'], ''],
])('ships with %s come to rest together', async (_, [first, second], orders) => {
  const { entities } = await fly(
    `<level><PhysicsModel name="m"/>
      <PilotController name="fast" ${FAST}/><PilotController name="slow" ${SLOW}/>
      <GuardController name="wing" leader="a" ${SLOW}/>${marks('toA', 'a')}${marks('toB', 'b')}
      ${ship('a', first, 'velocity.x="50"')}${ship('b', second, 'position.z="200" velocity.x="50"')}
      ${ship('c', 'slow', 'position.y="200" velocity.x="50"')}
      <Mission>${orders}<Elapsed seconds="99"/></Mission>
    </level>`,
    40,
  );
  for (const { velocity } of Object.values(entities))
    expect(vec3.length(velocity)).toBeLessThan(0.5);
  expect(vec3.distance(entities.a.position, entities.b.position)).toBeLessThan(60);
});

test.each([
  ['on an order', 'slow', guards('ward', 'player')],
  ['far behind', 'slow', guards('ward', 'player', 'position="-200 0 0"')],
  ['in formation', 'wing', ''],
])('the autopilot leads a ship that follows it %s to where it must go', async (_, pilot, order) => {
  const flight = await startFlight(`<level><PhysicsModel name="m"/>
    <FlightController name="flight" ${FAST}/>
    <PilotController name="slow" ${SLOW}/><GuardController name="wing" ${SLOW}/>
    ${ship('player', 'flight')}${ship('ward', pilot, 'position.z="100"')}
    <Mission>${order}<Reach entity="ward" position="900 200 0" radius="6"/></Mission>
  </level>`);
  flight.simulation.engageAutopilot();
  expect(runUntil(flight, 60, ({ outcome }) => outcome !== 'running').outcome).toBe('win');
});
