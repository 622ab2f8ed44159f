/** What changes when there are very many ships. */
import { describe, expect, test } from 'vitest';
import { positionOf, spawnAt, toLocal } from '../../src/components/body';
import { Collision } from '../../src/components/collider';
import { ShotFired } from '../../src/components/effect-events';
import { nearestOf } from '../../src/components/nearest';
import { copiesOf } from '../../src/components/origin';
import { RigidBody } from '../../src/components/rigid-body';
import { Team, enemiesNear, nearestEnemy } from '../../src/gameplay/combat/team';
import { HeldControls } from '../../src/gameplay/combat/time-slicing';
import { lockOf } from '../../src/gameplay/combat/trigger';
import { readVec3, vec3 } from '../../src/math/vector';
import { arena, ball, player, watch } from './arena';

const HUNT = `<AttackController name="hunt" skill="1" maxForce="35" maxSideForce="15" maxTorque="2"/>`;
const hunter = ball('name="hunter" controller="hunt"', '<Team name="blue"/><Gun/>');
const prey = (attributes) => ball(`name="prey" ${attributes}`, '<Team name="red"/><Health/>');

/** The crowd's own pilots are switched off, which leaves its size and spares the test's time. */
async function amongPilots(count, body) {
  const crowd = `<Scatter count="${count}" radius="500" position.y="1e5">
    <PhysicsEntity prefab="ball" controller="hunt"><Team name="blue"/><Gun/></PhysicsEntity>
  </Scatter>`;
  const flight = await arena(HUNT + hunter + body + crowd);
  for (const each of flight.world.controllers.all)
    each.enabled = each.entity === flight.world.find('hunter');
  return flight;
}

function secondsToKill({ simulation, world }) {
  while (world.find('prey') !== undefined && world.time < 30) simulation.tick();
  return world.time;
}

describe('a pilot among 800', () => {
  test('takes turns, and kills as soon as one that flies alone', async () => {
    const target = prey('position="-300 200 600" velocity="20 0 -10"');
    const [alone, crowded] = [await amongPilots(0, target), await amongPilots(800, target)];
    const seconds = secondsToKill(alone);
    expect(seconds).toBeLessThan(15);
    expect(secondsToKill(crowded)).toBeLessThan(1.15 * seconds);
    expect(alone.world.query(HeldControls)).toHaveLength(0);
    expect(crowded.world.query(HeldControls)).toHaveLength(1);
  });

  test('thrusts in every tick, within its limits on its own axes', async () => {
    const { simulation, world } = await amongPilots(800, prey('position="0 0 2000"'));
    const ship = world.find('hunter');
    for (let tick = 0; tick < 90; tick++) {
      simulation.tick();
      const force = readVec3([], world.readColumns(RigidBody).force, ship);
      const [ahead, up, right] = toLocal(world, ship, force);
      expect(vec3.length(force)).toBeGreaterThan(5);
      expect(Math.abs(ahead)).toBeLessThan(35 + 1e-9);
      expect(Math.hypot(up, right)).toBeLessThan(15 + 1e-9);
    }
  });

  test.each([1, 12])('misses a body of radius %d that comes head on', async (scale) => {
    const rock = ball(`position.x="400" velocity.x="-40" scale="${scale}"`);
    const flight = await amongPilots(800, prey('position.x="3000"') + rock);
    expect(watch(flight, Collision, 6)).toEqual([]);
    expect(positionOf(flight.world, flight.world.find('hunter'))[0]).toBeGreaterThan(200);
  });

  test('flies on as it would have, after a restore between two turns', async () => {
    const start = () => amongPilots(800, prey('position="200 20 0"'));
    const [{ simulation }, copy] = [await start(), await start()];
    for (let tick = 0; tick < 45; tick++) simulation.tick();
    copy.simulation.restore(simulation.snapshot());
    for (let tick = 0; tick < 30; tick++)
      for (const each of [simulation, copy.simulation]) each.tick();
    expect(copy.simulation.hash()).toBe(simulation.hash());
  });
});

describe('among 200 enemies', () => {
  const start = () =>
    arena(`<WeaponController name="weapons"/>
      ${player('', '<Team name="blue"/><Gun/>').replace('"keys"', '"keys weapons"')}
      <Prefab name="enemy" prefab="ball"><Team name="red"/></Prefab>
      <Scatter count="200" radius="900" clearance="5"><PhysicsEntity prefab="enemy"/></Scatter>`);

  test('the nearest are those that a sort gives', async () => {
    const { world } = await start();
    const range = (entity) => vec3.length(positionOf(world, entity));
    const sorted = [...world.query(Team)].sort((a, b) => range(a) - range(b));
    expect(nearestOf(world, world.query(Team), [0, 0, 0], 7)).toEqual(sorted.slice(0, 7));
    expect(enemiesNear(world, sorted[0], Infinity)).toEqual(sorted.slice(1));
    expect(nearestEnemy(world, sorted[0], Infinity)).toBe(sorted[1]);
    expect(nearestEnemy(world, sorted[0], range(sorted[1]) - 1)).toBeUndefined();
  });

  test('the target key goes round the nearest twelve', async () => {
    const { world, run } = await start();
    const ship = world.find('player');
    const locks = new Set();
    for (let press = 0; press < 24; press++) {
      run(1 / 60);
      run(1 / 60, ['T']);
      locks.add(lockOf(world, ship));
    }
    expect(locks).toEqual(new Set(enemiesNear(world, ship, Infinity).slice(0, 12)));
  });

  test('the copies of a prefab follow spawns, removals, reused ids and restores', async () => {
    const { world, simulation } = await start();
    const before = copiesOf(world, 'enemy');
    const snapshot = simulation.snapshot();
    expect(before).toHaveLength(200);

    world.destroy(before[3]);
    simulation.tick();
    const other = spawnAt(world, world.prefabs.get('ball'), { position: [2000, 0, 0] });
    const copy = spawnAt(world, world.prefabs.get('enemy'), { position: [3000, 0, 0] });
    expect(world.idOf(other)).toBe(before[3]);
    expect(copiesOf(world, 'enemy')).toEqual([...before.toSpliced(3, 1), world.idOf(copy)]);

    simulation.restore(snapshot);
    expect(copiesOf(world, 'enemy')).toEqual(before);
  });
});

test.each([
  ['behind a rock', ball('position.x="150" scale="20"'), false],
  ['behind a friend', ball('position.x="150" scale="20"', '<Team name="blue"/>'), false],
  ['beside a rock', ball('position="150 0 30" scale="20"'), true],
  ['before a rock', ball('position.x="330" scale="20"'), true],
])('a turret with an enemy %s', async (_, cover, fires) => {
  const turret = '<Entity position.y="2" controller="gunner"><Gun/></Entity>';
  const flight = await arena(`<TurretController name="gunner"/>
    ${ball('', `<Team name="blue"/>${turret}`)}${prey('position.x="300"')}${cover}`);
  expect(watch(flight, ShotFired, 1).length > 0).toBe(fires);
});
