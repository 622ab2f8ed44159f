import { expect, test } from 'vitest';
import { Propellant, measureAltitude } from '../../src';
import { vec3 } from '../../src/math/vector';
import { level } from '../level/support';
import { runUntil } from '../pilots/support';
import { expectNear } from '../support/expect-near';
import { startFlight } from '../support/flight';
import { globe } from './support';

const TORQUES = ['x', 'y', 'z'].flatMap((axis) => [`torque.${axis}="9"`, `torque.${axis}="-9"`]);

/** A 2 m cube of 10 kg. */
function ship(rest, engine = 'force.y="50"') {
  const motors = [engine, ...TORQUES].map((motor) => `<Motor key="W" ${motor}/>`).join('');
  return `<PhysicsModel name="ship" mass="10" restitution="0"><Box size="2 2 2"/></PhysicsModel>
    <MotorController name="keys">${motors}</MotorController>
    <PhysicsEntity name="ship" physicsModel="ship" controller="keys" ${rest}><Propellant impulse="1e5"/></PhysicsEntity>`;
}

const pad = (rest) => `<PhysicsEntity name="pad" physicsModel="pad" ${rest}/>`;
const PAD = '<PhysicsModel name="pad" type="static"><Box size="14 2 14"/></PhysicsModel>';
const mission = (rest) => `<Mission><Landed ${rest}/></Mission>`;

/** It pulls at 2 m/s², and an orbit 100 m up has a speed of 29 m/s. */
const moon = (options) => globe('moon', { radius: 500, strength: 5e5, ...options });
const IN_ORBIT = 'position="600 0 0" orbit="moon"';
const ON_EQUATOR = pad('position="0 0 -500" rotation="-90 0 0"');

const drop = (rest, goal = '') =>
  level(PAD + pad('') + ship(rest) + mission(`on="pad" ${goal}`), 'gravity="0 -2 0"');

test('a gentle landing counts once the ship has stayed put', async () => {
  const { run } = await startFlight(drop('position="0 3 0"'));
  // The fall of 1 m takes 1 s, and ends at 2 m/s.
  expect(run(2.9).outcome).toBe('running');
  expect(run(1).outcome).toBe('win');
});

test('a hard one fails, and says how hard', async () => {
  const { events } = (await startFlight(drop('position="0 11 0"'))).run(4);
  expect(events.find(({ type }) => type === 'mission')).toMatchObject({
    outcome: 'lose',
    reason: 'Touched down at 6.0 m/s, and the limit is 3.',
  });
});

test.each([
  ['on its side', drop('position="0 2.1 0" rotation="90 0 0"'), 'running'],
  ['on its side, which is up', drop('position="0 2.1 0" rotation="90 0 0"', 'up="-z"'), 'win'],
  ['hovering', drop('position="0 2.1 0"').replace('"0 -2 0"', '"0 -1e-4 0"'), 'running'],
])('a ship that is %s', async (_, xml, outcome) => {
  expect((await startFlight(xml)).run(5).outcome).toBe(outcome);
});

test('altitude is that of the lowest point, and speeds are against the ground', async () => {
  const { world } = await startFlight(
    level(
      moon({ type: 'kinematic', rest: 'angularVelocity="0 1 0" velocity="0 7 0"' }) +
        ship('position="600 0 0" rotation="0 45 0" velocity="-3 7 0"'),
    ),
  );
  const { height, climb, drift } = measureAltitude(world, world.player);
  expectNear([height, climb], [100 - Math.SQRT2, -3], 0.01);
  expectNear(drift, [0, 0, (500 * Math.PI) / 180], 1e-6);
});

const PLANET = globe('planet', { radius: 900, strength: 4e7, rest: 'position.x="-30000"' });

/** Each with the most change of speed that it may use, in m/s. */
test.each([
  ['a pad, from orbit', moon() + ON_EQUATOR + ship(IN_ORBIT), 'pad', 110],
  [
    'a pad, by an engine at its tail',
    moon() + ON_EQUATOR + ship(IN_ORBIT, 'force.x="50"'),
    'pad',
    110,
  ],
  [
    'a pad, by an engine on its left',
    moon() + ON_EQUATOR + ship(IN_ORBIT, 'force.z="-40"'),
    'pad',
    110,
  ],
  ['a pad at the pole', moon() + pad('position="0 500 0"') + ship(IN_ORBIT), 'pad', 160],
  [
    'a pad, from a high orbit',
    moon() + ON_EQUATOR + ship('position="1200 0 -300" orbit="moon"'),
    'pad',
    140,
  ],
  [
    'a pad, from the ground',
    moon() + pad('position="0 500 0"') + ship('position="171.4 470.8 0" rotation.z="-20"'),
    'pad',
    110,
  ],
  ['any part of a moon', moon() + ship(IN_ORBIT), 'moon', 80],
  [
    'a pad on a moon that spins and orbits',
    PLANET +
      moon({
        type: 'kinematic',
        rest: 'orbit="planet" angularVelocity="0 0.5 0"',
        inside: ON_EQUATOR,
      }) +
      ship(IN_ORBIT),
    'pad',
    110,
  ],
])('the autopilot lands on %s', { timeout: 60_000 }, async (_, scene, on, budget) => {
  const flight = await startFlight(level(PAD + scene + mission(`on="${on}" maxSpeed="2"`)));
  flight.simulation.engageAutopilot();
  const report = runUntil(flight, 200, ({ outcome }) => outcome !== 'running');
  const used = flight.world.get(flight.world.player, Propellant).used / 10;
  expect(report.outcome).toBe('win');
  expect(used).toBeLessThan(budget);
});

test('a pilot lands on its tail when it is told to', async () => {
  const { run } = await startFlight(
    level(
      `${PAD}${pad('')}<PhysicsModel name="tug" mass="10"><Box size="2 2 2"/></PhysicsModel>
      <PilotController name="pilot" maxForce="50" maxTorque="9"/>
      <PhysicsEntity name="tug" physicsModel="tug" controller="pilot" position="20 30 0"/>
      <Mission><GiveOrder entity="tug" task="land" target="pad"/><Landed entity="tug" on="pad"/></Mission>`,
      'gravity="0 -2 0"',
    ),
  );
  expect(runUntil({ run }, 40, ({ outcome }) => outcome !== 'running').outcome).toBe('win');
});

test('it lands under uniform gravity too, and the same after a restore', async () => {
  const { simulation, run } = await startFlight(drop('position="60 40 -30" velocity="5 0 5"'));
  simulation.engageAutopilot();
  run(10);
  const snapshot = simulation.snapshot();
  const { outcome, hash, entities } = run(30);
  expect(outcome).toBe('win');
  expect(vec3.distance(entities.ship.position, [0, 2, 0])).toBeLessThan(3);
  simulation.restore(snapshot);
  expect(run(30).hash).toBe(hash);
});
