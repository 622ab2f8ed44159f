import { expect, test } from 'vitest';
import { toLocal } from '../../src/components/body';
import { ShotFired } from '../../src/components/effect-events';
import { RigidBody } from '../../src/components/rigid-body';
import { arena, ball, player, playOut } from './arena';

async function engaged(body) {
  const flight = await arena(body);
  flight.simulation.engageAutopilot();
  return flight;
}

const ARMED = `<WeaponController name="weapons"/>
  ${ball('name="player" controller="keys weapons"', '<Team name="us"/><Gun rate="4"/>')}`;
const DRONE =
  '<Prefab name="drone" prefab="ball" scale="4"><Team name="them"/><Health points="30"/></Prefab>';
const RAID = `${DRONE}
  <AttackController name="raid" skill="1" target="ward" maxForce="20" maxTorque="40"/>
  <PhysicsEntity prefab="drone" controller="raid" position="-1100 0 300"><Gun/></PhysicsEntity>
  ${ball('name="ward" position.z="100" scale="5"', '<Team name="us"/><Health points="150"/>')}`;

test('with no mission it changes nothing', async () => {
  const [plain, piloted] = [await arena(player()), await engaged(player())];
  expect(piloted.run(1, ['W']).hash).toBe(plain.run(1, ['W']).hash);
});

test.each([
  [
    'zones in turn',
    '<Reach position="-300 50 0" radius="5"/><Reach position.z="400" radius="5"/>',
    '',
  ],
  [
    'a moving zone',
    '<Reach mark="x" radius="15"/>',
    ball('name="x" position.x="300" velocity.z="40"'),
  ],
  [
    'laps of solid gates that stand side on',
    '<Route gates="a b" laps="2"/>',
    `<Include file="parts/ships.xml"/>
     <PhysicsEntity name="a" prefab="gate" position="0 0 300"/>
     <PhysicsEntity name="b" prefab="gate" position="300 0 0" rotation.z="90"/>`,
  ],
  [
    'a wave',
    '<Spawn prefab="drone" count="3" group="g" position.x="-900" velocity.y="20"/><Destroyed group="g"/>',
    DRONE,
  ],
  [
    'the urgent goal first',
    '<All><Reach position.x="900"/><Any><Elapsed seconds="999"/><Reach position.x="-300"/></Any><Reach position.z="300" within="8"/></All>',
    '',
  ],
  [
    'a visit before the kill',
    '<All><Destroyed entity="x"/><Reach mark="x"/></All>',
    `${DRONE}<PhysicsEntity name="x" prefab="drone" position.x="400"/>`,
  ],
  [
    'a target that a side script spawns',
    '<Destroyed entity="x"/><When><Reach position.y="300"/><Spawn prefab="drone" name="x"/></When>',
    DRONE,
  ],
  [
    'a win on the side, past a trap',
    '<Elapsed seconds="999"/><When><Reach position.x="-200"/><Lose/></When><When><Reach position.x="400"/><Win/></When>',
    '',
  ],
  ['Protect', '<Protect entity="ward"><Elapsed seconds="25"/></Protect>', RAID],
  [
    'a loss on the side',
    '<Elapsed seconds="25"/><When><Destroyed entity="ward"/><Lose/></When>',
    RAID,
  ],
])('it wins, where sitting still does not: %s', async (_, script, rest) => {
  const level = `${ARMED}${rest}<Mission>${script}</Mission>`;
  expect(playOut(await engaged(level), 120)).toBe('win');
  expect(playOut(await arena(level), 26)).not.toBe('win');
});

test('it keeps to each axis of the motors, and the keys no longer work', async () => {
  const { world, run } = await engaged(`
    <MotorController name="lopsided">
      <Motor key="W" force.x="20"/>
      <Motor key="A" torque.y="3"/><Motor key="D" torque.y="-1"/>
      <Motor key="R" torque.z="2"/><Motor key="F" torque.z="-2"/>
    </MotorController>
    ${ball('name="player" controller="lopsided"')}
    <Mission><Reach position="-200 100 150" radius="10"/><Reach position.x="300" radius="10"/></Mission>`);
  const ship = world.find('player');
  const pushes = [];
  while (world.outcome === 'running' && world.time < 60) {
    run(1 / 60, ['W', 'A']);
    const { force, torque } = world.get(ship, RigidBody);
    pushes.push([...toLocal(world, ship, force), ...toLocal(world, ship, torque)]);
  }
  expect(world.outcome).toBe('win');
  [
    [0, 20],
    [0, 0],
    [0, 0],
    [0, 0],
    [-1, 3],
    [-2, 2],
  ].forEach(([least, most], axis) => {
    expect(Math.min(...pushes.map((push) => push[axis]))).toBeGreaterThan(least - 1e-9);
    expect(Math.max(...pushes.map((push) => push[axis]))).toBeLessThan(most + 1e-9);
  });
});

test('it fires at the rate of the gun, and not at all if the player could not', async () => {
  const shotsWith = async (ship) => {
    const { simulation } = await engaged(`${ship}${ball('name="x" position.x="400" scale="9"')}
      <Mission><Destroyed entity="x"/></Mission>`);
    const events = Array.from({ length: 120 }, () => simulation.tick()).flat();
    return events.filter(({ type }) => type === ShotFired).length;
  };
  expect(await shotsWith(ARMED)).toBe(2 * 4);
  expect(await shotsWith(player('', '<Gun rate="4"/>'))).toBe(0);
});
