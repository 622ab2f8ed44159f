import { describe, expect, test } from 'vitest';
import { positionOf } from '../../src/components/body';
import { Explosion, ShotFired, ShotHit } from '../../src/components/effect-events';
import { Shot } from '../../src/gameplay/combat/gun';
import { triggerOf } from '../../src/gameplay/combat/trigger';
import { combatView } from '../../src/gameplay/combat/view';
import { expectNear } from '../support/expect-near';
import { arena, ball, pointsOf, watch } from './arena';

const WEAPONS = '<WeaponController name="weapons"/>';
const shooter = (arms, attributes = '') =>
  WEAPONS + ball(`name="me" controller="weapons" ${attributes}`, `<Team name="us"/>${arms}`);
const target = (attributes, team = 'them', name = 'it') =>
  ball(`name="${name}" ${attributes}`, `<Team name="${team}"/><Health points="100"/>`);
const ONE_SHOT = '<Gun rate="0.01" speed="600" range="900" damage="30"/>';

describe('guns', () => {
  test('a shot starts at the muzzle and inherits the velocity of the ship', async () => {
    const gun = '<Gun position="2 1 0" rate="0.01" speed="600"/>';
    const { world, run } = await arena(shooter(gun, 'rotation.y="90" velocity="30 0 0"'));
    run(1, ['Space']);
    // The nose points along −Z, and the shot was fired at the end of the first tick.
    expectNear(positionOf(world, world.query(Shot)[0]), [30, 1, -2 - 590], 1e-6);
  });

  test.each([7, 25, 60])('a gun keeps a rate of %i a second', async (rate) => {
    const flight = await arena(shooter(`<Gun rate="${rate}"/>`));
    expectNear(watch(flight, ShotFired, 10, ['Space']).length, 10 * rate, 1);
  });

  test('tapping the key is no faster than holding it', async () => {
    const flight = await arena(shooter('<Gun rate="2"/>'));
    const taps = Array.from({ length: 120 }, (_, tick) =>
      watch(flight, ShotFired, 1 / 60, tick % 2 ? [] : ['Space']),
    );
    expect(taps.flat()).toHaveLength(4);
  });

  test.each([
    ['at rest', 0, 0],
    ['at 1e9 m and 30 km/s', 1e9, 30_000],
  ])('a shot hits a crossing ball, and misses one just behind it, %s', async (_, x, speed) => {
    // 305 m take the shot 305/600 s, after the tick that fires it; the ball crosses at 200 m/s.
    const z = -200 * (305 / 600 + 1 / 60);
    for (const [lag, points] of [
      [0, 70],
      [1.2, 100],
    ]) {
      const { world, run } = await arena(
        shooter(ONE_SHOT, `position.x="${x}" velocity.z="${speed}"`) +
          target(`position="${x + 305} 0 ${z - lag}" velocity.z="${speed + 200}"`),
      );
      run(1, ['Space']);
      expect(pointsOf(world, 'it')).toBe(points);
    }
  });

  test('a shot stops at the first body, does a friend no harm, and ends at its range', async () => {
    const screened = await arena(
      shooter(ONE_SHOT) + target('position.x="103"') + target('position.x="100"', 'us', 'friend'),
    );
    expect(watch(screened, ShotHit, 1, ['Space'])).toMatchObject([
      { entityName: 'friend', otherName: 'me' },
    ]);
    expect([pointsOf(screened.world, 'friend'), pointsOf(screened.world, 'it')]).toEqual([
      100, 100,
    ]);

    for (const [x, points] of [
      [895, 70],
      [915, 100],
    ]) {
      const { world, run } = await arena(shooter(ONE_SHOT) + target(`position.x="${x}"`));
      expect(run(2, ['Space']).entityCount).toBe(2);
      expect(pointsOf(world, 'it')).toBe(points);
    }
  });

  test('a gun swivels on to the lock within its angle, and no further', async () => {
    // atan(20 / 300) is 3.8°.
    for (const [swivel, points] of [
      [4, 90],
      [3.5, 100],
    ]) {
      const { world, run } = await arena(
        shooter(`<Gun rate="0.01" swivel="${swivel}"/>`) + target('position="300 20 0"'),
      );
      run(1, ['Space']);
      expect(pointsOf(world, 'it')).toBe(points);
    }
  });
});

describe('damage', () => {
  test('an impact harms by the change of speed beyond the safe one', async () => {
    // Equal masses that bounce elastically swap velocities.
    const { world, run } = await arena(`<PhysicsModel name="hard" response="simple"/>
      <PhysicsEntity name="a" physicsModel="hard" velocity.x="40"><Health safeSpeed="10" impactDamage="2"/></PhysicsEntity>
      <PhysicsEntity name="b" physicsModel="hard" position.x="20"><Health safeSpeed="41"/></PhysicsEntity>`);
    run(1);
    expectNear(pointsOf(world, 'a'), 100 - 2 * 30, 1e-6);
    expect(pointsOf(world, 'b')).toBe(100);
  });

  test('repair begins after its delay, and stops at full health', async () => {
    const { world, run } = await arena(
      shooter(ONE_SHOT) + ball('name="it" position.x="5"', '<Health repair="10" repairDelay="2"/>'),
    );
    run(2, ['Space']);
    expect(pointsOf(world, 'it')).toBe(70);
    run(2);
    expectNear(pointsOf(world, 'it'), 90, 0.5);
    run(2);
    expect(pointsOf(world, 'it')).toBe(100);
  });

  test('a wreck explodes once, into debris that lasts as its prefab says', async () => {
    const flight = await arena(`${shooter(ONE_SHOT + ONE_SHOT + ONE_SHOT)}
      <Prefab name="piece"><Lifetime seconds="2"/></Prefab>
      ${ball('position.x="100" scale="3" velocity.x="7"', '<Health points="50"/><Debris prefab="piece" count="4"/>')}`);
    expect(watch(flight, Explosion, 1, ['Space'])).toMatchObject([
      { radius: 3, velocity: [7, 0, 0] },
    ]);
    expect(flight.run(0).entityCount).toBe(1 + 4);
    expect(flight.run(2).entityCount).toBe(1);
  });

  test('a body whose response is `explode` makes an explosion', async () => {
    const flight = await arena(`<PhysicsModel name="mine" response="explode"/>
      <PhysicsEntity name="mine" physicsModel="mine" position.x="9"/>${ball('velocity.x="20"')}`);
    expect(watch(flight, Explosion, 1)).toMatchObject([{ entityName: 'mine' }]);
  });
});

describe('locks and missiles', () => {
  const LAUNCHER = '<Launcher prefab="ball" position.x="4" ammo="2" rate="1"/>';

  test('the lock starts nearest the nose, and the key comes to every enemy and no friend', async () => {
    const { world, run } = await arena(
      shooter(ONE_SHOT) +
        target('position.x="-50"', 'them', 'a') +
        target('position="900 50 0"', 'them', 'b') +
        target('position.z="80"', 'others', 'c') +
        target('position.x="50"', 'us', 'friend'),
    );
    const locks = [1, 2, 3, 4].map(() => {
      run(0.1);
      const name = world.nameOf(combatView(world, world.find('me')).lock.entity);
      run(0.1, ['T']);
      return name;
    });
    expect(locks).toEqual(['b', 'c', 'a', 'b']);
  });

  test('the lead point is where a 3-4-5 triangle puts it', async () => {
    const { world, run } = await arena(
      shooter('<Gun speed="500"/>') + target('position="400 0 -5" velocity.z="300"'),
    );
    run(1 / 60);
    const { lock } = combatView(world, world.find('me'));
    expectNear(lock.leadPoint, [400, 0, 300], 1e-6);
    expect(lock).toMatchObject({
      range: expect.closeTo(400),
      closingSpeed: expect.closeTo(0),
      inRange: true,
    });
  });

  test.each([
    ['crosses', 'position="500 100 0" velocity.z="120"', ''],
    ['is behind', 'position="-300 0 40"', ''],
    ['shares a speed of 30 km/s', 'position="500 100 0" velocity.z="30060"', 'velocity.z="30000"'],
  ])('a missile hits a target that %s', async (_, theirs, own) => {
    const { world, run } = await arena(
      shooter(LAUNCHER, own) +
        ball(`name="it" ${theirs}`, '<Team name="them"/><Health impactDamage="0"/>'),
    );
    run(0.1, ['G']);
    expect(combatView(world, world.find('it')).incoming).toHaveLength(1);
    expect(run(5.5).entityCount).toBe(2);
    expect(pointsOf(world, 'it')).toBe(40);
  });

  test('a launcher needs a lock, and runs out', async () => {
    expect(watch(await arena(shooter(LAUNCHER)), ShotFired, 5, ['G'])).toHaveLength(0);
    const locked = await arena(shooter(LAUNCHER) + target('position.x="2900"'));
    expect(watch(locked, ShotFired, 5, ['G'])).toHaveLength(2);
  });
});

describe('the attack controller', () => {
  const attacker = (skill, side = 15) => `
    <AttackController name="attack" skill="${skill}" maxForce="35" maxSideForce="${side}" maxTorque="5"/>
    ${ball('name="me" controller="attack" scale="2"', '<Team name="us"/><Gun damage="1"/>')}`;
  const prey = (attributes) =>
    ball(`name="it" scale="4" ${attributes}`, '<Team name="them"/><Health points="1000"/>');

  test.each([0, 15])(
    'with %i N of side thrust it runs down a crossing target, again and again, and never rams it',
    async (side) => {
      const { world, run } = await arena(
        attacker(1, side) + prey('position="-900 200 0" velocity.z="60"'),
      );
      run(30);
      const halfway = pointsOf(world, 'it');
      expect(run(30).events.filter(({ type }) => type === 'collision' || type === 'fault')).toEqual(
        [],
      );
      expect(halfway).toBeLessThan(980);
      expect(pointsOf(world, 'it')).toBeLessThan(halfway - 20);
    },
  );

  test('it swerves in time from a fast first pass', async () => {
    const { run } = await arena(attacker(1, 0) + prey('position.x="1500" velocity.x="-60"'));
    expect(run(20).events.filter(({ type }) => type === 'collision')).toEqual([]);
  });

  test('skill tells', async () => {
    const damageAt = async (skill) => {
      const { world, run } = await arena(
        attacker(skill) + prey('position.x="600" velocity.z="30"'),
      );
      run(40);
      return 1000 - pointsOf(world, 'it');
    };
    const [poor, good] = [await damageAt(0), await damageAt(1)];
    expect(poor).toBeGreaterThan(0);
    expect(good).toBeGreaterThan(3 * poor);
  });

  test('it leaves its target for an enemy that hits it', async () => {
    const sniper = ball(
      'name="sniper" position.x="-300"',
      '<Team name="them"/><Gun rate="0.01" automatic="true"/>',
    );
    const { world, run } = await arena(attacker(1) + prey('position.x="200"') + sniper);
    const lockAfter = (seconds) => {
      run(seconds);
      return world.nameOf(combatView(world, world.find('me')).lock.entity);
    };
    expect([lockAfter(0.3), lockAfter(1)]).toEqual(['it', 'sniper']);
  });

  test('it leaves friends and bystanders alone', async () => {
    const flight = await arena(
      attacker(1) + target('position.x="200"', 'us') + ball('position.x="100"', '<Health/>'),
    );
    expect(watch(flight, ShotFired, 5)).toEqual([]);
  });
});

test.each([
  ['us', 100],
  ['them', 70],
])('a turret on a ship of the team "%s" is left with %i points', async (team, points) => {
  const turret = ball('name="turret" position.y="-10"', '<Health points="100"/>');
  const carrier = ball('position="100 10 0"', `<Team name="${team}"/>${turret}`);
  const flight = await arena(shooter(ONE_SHOT) + carrier);
  expect(watch(flight, ShotHit, 1, ['Space'])).toHaveLength(1);
  expect(pointsOf(flight.world, 'turret')).toBe(points);
});

describe('a ship and its own weapons', () => {
  const MODELS = `
    <PhysicsModel name="hull" mass="1000"><Box size="20 20 20"/></PhysicsModel>
    <Mesh name="shell" primitive="box" scale="20"/>
    <PhysicsModel name="shell" type="static"><TriangleMesh mesh="shell"/></PhysicsModel>`;
  const gun = (position = '0 0 0') =>
    `<Gun position="${position}" rate="0.01" speed="600" damage="30" automatic="true"/>`;
  const ship = (children, attributes = 'physicsModel="hull"') =>
    `${MODELS}<PhysicsEntity name="me" ${attributes}><Health/>${children}</PhysicsEntity>`;
  const mount = (position, arms) => `<Entity position="${position}">${arms}</Entity>`;

  test.each([
    ['on a mount behind the hull', mount('-15 0 0', gun()), 100],
    ['a centimetre behind the hull', gun('-10.01 0 0'), 100],
    ['inside a turret behind the hull', ball('position.x="-15"', gun()), 100],
    ['behind a part', gun('11 0 0') + ball('position.x="14"'), 100],
    ['inside the hull', gun(), 70],
    ['inside the hull, behind a part', gun() + ball('position.x="14"'), 70],
    ['on a mount inside the hull', mount('-5 0 0', gun()), 70],
    ['on the hull', gun('10 0 0'), 70],
    ['ahead of the hull', gun('10.01 0 0'), 70],
    ['inside a turret with a barrel', ball('position.x="12"', gun() + ball('position.x="3"')), 70],
  ])('a muzzle %s leaves the target with its due, and the ship whole', async (_, arms, points) => {
    const flight = await arena(ship(arms) + target('position.x="100"'));
    expect(watch(flight, ShotHit, 1)).toHaveLength(1);
    expect([pointsOf(flight.world, 'it'), pointsOf(flight.world, 'me')]).toEqual([points, 100]);
  });

  test.each([
    ['0 0 0', 70],
    ['-15 0 0', 100],
  ])('in a closed mesh, a muzzle at %s leaves the target %i points', async (position, points) => {
    const station = ship(gun(position), 'physicsModel="shell"');
    const { world, run } = await arena(station + target('position.x="100"'));
    run(1);
    expect(pointsOf(world, 'it')).toBe(points);
  });

  test('a shot stops at what is first in its way, also at 30 km/s', async () => {
    const flight = await arena(
      ship(gun('-18 0 0') + gun('-18 5 0'), 'physicsModel="hull" velocity.z="30000"') +
        target('position.x="-14" velocity.z="30000"'),
    );
    const hits = watch(flight, ShotHit, 0.1);
    expect(hits.map(({ entityName }) => entityName)).toEqual(['it', 'me']);
    expectNear(hits[1].position, [-10, 5, 1000], 1e-6);
  });

  test.each(['9.9 9 0', '10 9 0', '10.02 9 0'])(
    'a muzzle at %s fires out while the ship accelerates and turns hard',
    async (position) => {
      const keys = `<MotorController name="hard">
        <Motor key="W" force.x="1e6" angularVelocity="0 90 -360"/></MotorController>`;
      const arms = `<Gun position="${position}" rate="30" automatic="true"/>`;
      const flight = await arena(keys + ship(arms, 'physicsModel="hull" controller="hard"'));
      expect(watch(flight, ShotHit, 0.2, ['W'])).toEqual([]);
      expect(flight.world.query(Shot).length).toBeGreaterThan(4);
    },
  );

  test('a missile explodes on its own ship, and does it no harm', async () => {
    const rocket = `<PhysicsModel name="rocket" mass="1000"/>
      <Prefab name="rocket" physicsModel="rocket"/>`;
    const arms = '<Launcher prefab="rocket" position="-15 0 0" speed="100" ammo="1"/>';
    const flight = await arena(rocket + ship(arms) + target('position.x="100"'));
    const { world } = flight;
    Object.assign(triggerOf(world, world.find('me')), {
      lock: world.refer(world.find('it')),
      launching: true,
    });
    expect(watch(flight, ShotHit, 0.5).map(({ entityName }) => entityName)).toEqual(['me']);
    expect([pointsOf(world, 'it'), pointsOf(world, 'me')]).toEqual([100, 100]);
  });
});

describe('parts', () => {
  test.each([
    ['', { ship: 70 }],
    ['<Health/>', { ship: 100, wing: 70 }],
  ])('a shot on one with "%s" harms the nearest that has health', async (health, expected) => {
    const wing = ball('name="wing" position.y="-10"', health);
    const flight = await arena(
      shooter(ONE_SHOT) + ball('name="ship" position="100 10 0"', `<Health/>${wing}`),
    );
    flight.run(1, ['Space']);
    for (const [name, points] of Object.entries(expected))
      expect(pointsOf(flight.world, name)).toBe(points);
  });

  test.each([
    ['ship', ''],
    ['nose', '<Health/>'],
  ])('an impact on one harms the %s by the change of speed of the whole', async (name, health) => {
    const { world, run } = await arena(`
      <PhysicsModel name="heavy" mass="1000"/><PhysicsModel name="rock" type="static"/>
      <PhysicsEntity physicsModel="rock" position.x="20"/>
      <PhysicsEntity name="ship" physicsModel="heavy" velocity.x="30">
        <Health/>${ball('name="nose" position.x="3"', health)}
      </PhysicsEntity>`);
    run(1);
    expect(pointsOf(world, name)).toBeCloseTo(100 - (1.3 * 30 - 10), 6);
  });

  test('a missile goes off when one of its own touches something', async () => {
    const nose = ball('position.x="3"');
    const { world, run } = await arena(
      ball('', `<Missile damage="30" acceleration="5"/>${nose}`) + target('position.x="8"'),
    );
    expect(run(2).entityCount).toBe(1);
    expect(pointsOf(world, 'it')).toBe(70);
  });
});
