import { describe, expect, test } from 'vitest';
import { angleBetween, degrees, harm, lockOf, noseOf, Order, ShotFired, ShotHit } from '../../src';
import { combatView } from '../../src/gameplay/combat/view';
import { expectWarnings, level } from '../level/support';
import { expectNear } from '../support/expect-near';
import { drawHud } from '../support/hud';
import { arena, ball, eventsOf, expectRestores, pointsOf, watch } from './arena';

const HULL = '<PhysicsModel name="hull" mass="1e6"><Box size="200 20 100"/></PhysicsModel>';
const carrier = (inside, attributes = '') =>
  `${HULL}<PhysicsEntity name="carrier" physicsModel="hull" ${attributes}><Team name="red"/>${inside}</PhysicsEntity>`;
const enemy = (name, attributes, points = 1000) =>
  ball(`name="${name}" ${attributes}`, `<Team name="blue"/><Health points="${points}"/>`);
const gunner = (attributes = '') => `<TurretController name="gunner" ${attributes}/>`;
const turret = (arms = '<Gun damage="1"/>', place = 'position="80 13 0"') =>
  `<Entity name="turret" controller="gunner" ${place}>${arms}</Entity>`;
const lockName = (world, name) => world.nameOf(lockOf(world, world.find(name)) ?? 0);

describe('a turret', () => {
  test.each([
    ['at rest', 0, 0, ''],
    ['on a ship that spins', 0, 0, 'angularVelocity="0 25 0"'],
    ['at 1e9 m and 30 km/s, spinning', 1e9, 30_000, 'angularVelocity="1 -20 0"'],
  ])('lands every shot on a ball of 1 m that crosses at 400 m, %s', async (_, x, speed, spin) => {
    const flight = await arena(
      gunner('turnRate="120"') +
        carrier(
          turret('<Gun position="4 0 1" damage="1"/>'),
          `position.x="${x}" velocity.z="${speed}" ${spin}`,
        ) +
        enemy('it', `position="${x + 300} 260 -200" velocity.z="${speed + 60}"`),
    );
    flight.run(3);
    const before = pointsOf(flight.world, 'it');
    expectNear(watch(flight, ShotFired, 4).length, 20, 1);
    expectNear(before - pointsOf(flight.world, 'it'), 20, 1);
  });

  test('turns no faster than its rate, and holds fire until it bears', async () => {
    const flight = await arena(
      gunner('turnRate="30"') + carrier(turret()) + enemy('it', 'position="80 13 -300"'),
    );
    const { world } = flight;
    expect(watch(flight, ShotFired, 2)).toEqual([]);
    expectNear(degrees(angleBetween(noseOf(world, world.find('turret')), [1, 0, 0])), 58.5, 1.6);
    expect(watch(flight, ShotFired, 1.2)).not.toEqual([]);
    expectNear(noseOf(world, world.find('turret')), [0, 0, -1], 1e-6);
  });

  test.each([
    ['yaw="-45 45"', '', 'ahead'],
    ['yaw="45 135"', '', 'left'],
    ['yaw="150 210"', '', 'astern'],
    ['yaw="-45 45"', 'rotation.y="180"', 'astern'],
    ['pitch="60 90"', '', 'above'],
    ['yaw="-135 -45" pitch="0 30"', '', undefined],
    ['target="above"', '', 'above'],
    ['', '', 'left'],
  ])('with %s, placed %s, fires at the one %s', async (arcs, placed, name) => {
    const places = {
      below: '80 -30 0',
      left: '80 30 -200',
      ahead: '400 30 0',
      astern: '-300 30 20',
      above: '90 500 0',
    };
    const flight = await arena(
      gunner(`turnRate="180" ${arcs}`) +
        carrier(turret(undefined, `position="80 13 0" ${placed}`)) +
        Object.entries(places)
          .map(([each, at]) => enemy(each, `position="${at}"`))
          .join(''),
    );
    const struck = new Set(watch(flight, ShotHit, 4).map(({ entityName }) => entityName));
    expect([...struck]).toEqual(name ? [name] : []);
  });

  test('goes the long way round to stay inside its arc', async () => {
    const { world, run } = await arena(
      gunner('turnRate="90" yaw="-170 170"') +
        carrier(turret('<Gun/>')) +
        enemy('first', 'position="-100 30 -60"', 10) +
        enemy('second', 'position="-200 30 90"', 10),
    );
    const aft = Array.from(
      { length: 480 },
      () => run(1 / 60) && noseOf(world, world.find('turret')),
    );
    expect(
      Math.min(...aft.map(([x, , z]) => 180 - Math.abs(degrees(Math.atan2(z, x))))),
    ).toBeGreaterThan(10);
    expect(Object.keys(run(0).entities)).toEqual(['carrier', 'turret']);
  });

  test.each([13, 10, 9])('at a height of %i m never fires into or through its hull', async (y) => {
    const flight = await arena(
      gunner('turnRate="200"') +
        carrier(turret('<Gun rate="20" damage="1"/>', `position="0 ${y} 0"`)) +
        enemy('it', 'position="0 150 200" velocity.y="-50"'),
    );
    const hits = watch(flight, ShotHit, 4.5);
    expect(new Set(hits.map(({ entityName }) => entityName))).toEqual(new Set(['it']));
    expect(watch(flight, ShotFired, 3)).toEqual([]);
  });

  test("has its own trigger, and leaves the ship's guns to the ship", async () => {
    const flight = await arena(
      `${gunner()}<WeaponController name="weapons"/>` +
        carrier(`<Gun position="101 0 0" rate="1"/>${turret()}`, 'controller="weapons"'),
    );
    expect(watch(flight, ShotFired, 0.5, ['Space'])).toHaveLength(1);
  });

  describe.each(['<Gun rate="12" speed="700"/>', '<Laser damage="60"/>'])('with %s', (arms) => {
    const MISSILE = '<Prefab name="missile" prefab="ball"><Missile/><Health points="10"/></Prefab>';
    const raider = (team) =>
      `<WeaponController name="weapons"/>` +
      ball(
        'controller="weapons" position="0 500 1200" rotation.y="90"',
        `<Team name="${team}"/><Launcher prefab="missile" position.x="4" ammo="1"/>`,
      );

    test.each([
      ['all', 100],
      ['missiles', 100],
      ['ships', 40],
    ])('and targets="%s" leaves a ship %i points after a missile', async (targets, points) => {
      const { world, run } = await arena(
        MISSILE +
          raider('blue') +
          gunner(`turnRate="180" targets="${targets}"`) +
          carrier(`<Health/>${turret(arms)}`),
      );
      run(7, ['G']);
      expect(pointsOf(world, 'carrier')).toBe(points);
    });

    test("leaves its own team's missile alone", async () => {
      const flight = await arena(
        MISSILE +
          raider('red') +
          gunner() +
          carrier(turret(arms)) +
          enemy('it', 'position="0 0 -900"'),
      );
      expect(watch(flight, ShotFired, 5, ['G']).map(({ weapon }) => weapon)).toEqual(['missile']);
    });
  });
});

const part = (name, position, tags = '') =>
  ball(`name="${name}" position="${position}" scale="4"`, `<Health points="40"/>${tags}`);

describe('subsystems', () => {
  const PARTS = part('top', '60 12 0') + part('keel', '0 -12 0') + ball('position="-60 10 0"');
  const me = (attributes) =>
    `<WeaponController name="weapons"/>${ball(`name="me" controller="weapons" ${attributes}`, '<Team name="blue"/><Gun/>')}`;

  test('the lock comes to each after its ship, and the HUD gets its name and shield', async () => {
    const { world, run } = await arena(
      carrier(`<Shield points="70"/>${PARTS}`) + me('position="0 400 0" rotation.z="-90"'),
    );
    const locks = [1, 2, 3, 4].map(() => {
      run(0.1);
      const { entity, label, shield } = combatView(world, world.find('me')).lock;
      run(0.1, ['T']);
      return [world.nameOf(entity), label, shield.points];
    });
    expect(locks).toEqual([
      ['carrier', undefined, 70],
      ['top', 'top', 70],
      ['keel', 'keel', 70],
      ['carrier', undefined, 70],
    ]);
  });

  test("the HUD shows the player's shield, and names a locked one", async () => {
    const shielded = me('position="60 400 0" rotation.z="-90"').replace(
      '<Gun/>',
      '<Gun/><Health/><Shield/>',
    );
    const flight = await arena(carrier(PARTS) + shielded);
    harm(flight.world, flight.world.find('me'), 25);
    flight.run(0.1);
    expect(drawHud(flight).texts.join()).toMatch(/Hull,100%,Shield,75%.*,top/);
  });

  test('firing at one locks it, and a rule hears of its loss alone', async () => {
    const { world, run } = await arena(`<Variable name="lost" value="0"/>
      <On event="destroyed" entity="top"><Set name="lost" to="lost + 1"/></On>
      <On event="destroyed" entity="carrier"><Set name="lost" to="lost + 10"/></On>
      ${carrier(`<Health/>${PARTS}`) + me('position="60 400 0" rotation.z="-90"')}`);
    run(0.1);
    run(0.1, ['T']);
    expect(lockName(world, 'me')).toBe('keel');
    run(0.7, ['Space']);
    expect(lockName(world, 'me')).toBe('top');
    expect(run(2).variables.lost).toBe(1);
    expect(pointsOf(world, 'carrier')).toBe(100);
  });

  const attacker = (position, attributes = '') =>
    `<AttackController name="attack" skill="1" maxForce="35" maxSideForce="15" maxTorque="15" maxSpeed="90" ${attributes}/>` +
    ball(
      `controller="attack" scale="3" position="${position}"`,
      '<Team name="blue"/><Gun damage="2"/>',
    );
  const lossesIn = (report) => eventsOf(report, 'destroyed').map(({ entity }) => entity);

  test.each([
    ['0 500 0', ''],
    ['900 0 30', ''],
    ['0 40 0', ''],
    ['-200 300 400', 'velocity.x="20" angularVelocity="0 3 0"'],
  ])(
    'a pilot at %s flies round to one on the far side, and touches nothing',
    async (at, motion) => {
      const { world, run } = await arena(
        carrier(`<Health points="1000"/>${PARTS}`, motion) + attacker(at, 'target="keel"'),
      );
      while (world.find('keel') && world.time < 45) run(1);
      expect(lossesIn(run(0))).toEqual(['keel']);
      expect(pointsOf(world, 'carrier')).toBeGreaterThan(980);
      expect(eventsOf(run(6), 'collision')).toEqual([]);
    },
  );

  test('a pilot pulls out of dive after dive', async () => {
    const tough = ball('name="top" position="0 12 0" scale="4"', '<Health points="1e4"/>');
    const { world, run } = await arena(carrier(tough) + attacker('300 600 0', 'target="top"'));
    expect(eventsOf(run(60), 'collision')).toEqual([]);
    expect(pointsOf(world, 'top')).toBeLessThan(1e4 - 200);
  });

  test('a skilled pilot corkscrews, and takes a fraction of the fire that a poor one does', async () => {
    const hitsAt = async (skill) => {
      const armed = ball(
        'name="top" position="0 14 0" scale="4" controller="gunner"',
        '<Health points="1e4"/><Gun position.x="2" speed="300" damage="0"/>',
      );
      const pilot = attacker('300 600 0', 'target="top"')
        .replace('skill="1"', `skill="${skill}"`)
        .replace('Force="15"', 'Force="35"');
      const hits = watch(await arena(gunner() + carrier(armed) + pilot), ShotHit, 12);
      return hits.filter(({ otherName }) => otherName === 'carrier').length;
    };
    expect(await hitsAt(0)).toBeGreaterThan(2 * (await hitsAt(1)) + 5);
  });

  test('left to itself, a pilot takes the generator, then what that covered, then the hull', async () => {
    const inside = part('top', '60 12 0') + part('generator', '0 -12 0', '<ShieldGenerator/>');
    const { run } = await arena(
      carrier(`<Health points="100"/><Shield points="1e5"/>${inside}`) + attacker('60 500 0'),
    );
    expect(lossesIn(run(100))).toEqual(['generator', 'top', 'carrier']);
  });
});

describe('wingmen', () => {
  const PILOTS = `<WeaponController name="weapons"/><WingController name="wing"/>
    <PilotController name="pilot" maxForce="35" maxSideForce="15" maxTorque="5"/>`;
  const friend = (name, z, arms) =>
    ball(`name="${name}" controller="pilot" position.z="${z}"`, `<Team name="red"/>${arms}`);
  const LEADER = ball('name="me" controller="weapons wing"', '<Team name="red"/><Gun/>');
  const FOES =
    enemy('ahead', 'position.x="1500" scale="3"', 20) + enemy('near', 'position.z="1100"');
  const WING = friend('Vega', 20, '<Gun/>') + friend('hauler', -20, '');
  const orderOf = (world, name) => {
    if (!world.has(world.find(name), Order)) return undefined;
    const { task, target } = world.get(world.find(name), Order);
    return [task, world.nameOf(target)];
  };

  test.each([
    ['1', 'attack', ['attack', 'ahead'], 'Vega: attacking your target'],
    ['PadRight', 'cover', ['guard', 'me'], 'Vega: covering you'],
    ['3', 'break', ['attack', undefined], 'Vega: breaking to engage'],
  ])('%s gives the armed ones the order %s, and they answer', async (key, order, given, answer) => {
    const flight = await arena(PILOTS + LEADER + WING + FOES);
    const { world, run } = flight;
    expect(eventsOf(run(0.5, [key]), 'wingOrder')).toMatchObject([{ entity: 'me', order }]);
    expect([orderOf(world, 'Vega'), orderOf(world, 'hauler')]).toEqual([given, undefined]);
    expect(drawHud(flight).texts).toContain(answer);
    run(3);
    expect(drawHud(flight).texts).not.toContain(answer);
  });

  test('they destroy the target, and not the nearer enemy', async () => {
    const { world, run } = await arena(PILOTS + LEADER + WING + FOES);
    run(0.1, ['1']);
    expect(run(30).entities.ahead).toBeUndefined();
    expect(pointsOf(world, 'near')).toBe(1000);
  });

  test('one key gives each order in turn', async () => {
    const { run } = await arena(PILOTS + LEADER + WING + FOES);
    for (let press = 0; press < 4; press++) {
      run(0.1, ['4']);
      run(0.1);
    }
    const orders = eventsOf(run(0), 'wingOrder').map(({ order }) => order);
    expect(orders).toEqual(['attack', 'cover', 'break', 'attack']);
  });

  test.each([
    [WING, 'No target is locked'],
    [FOES, 'No wingmen answer'],
  ])('an order that cannot be obeyed says why, case %#', async (others, answer) => {
    const flight = await arena(PILOTS + LEADER + others);
    expect(eventsOf(flight.run(0.1, ['1']), 'wingOrder')).toEqual([]);
    expect(drawHud(flight).texts).toContain(answer);
  });
});

test('turrets, lasers and shields go on from a snapshot as if never stopped', async () => {
  const arms = '<Laser duration="0.7" cooling="0.4" damage="20" swivel="9"/><Gun spread="1"/>';
  const mark = ball(
    'name="it" position="200 100 0" velocity.z="30"',
    '<Team name="blue"/><Health points="900"/><Shield points="20" delay="0.1"/>',
  );
  const generator = ball('position.y="-12"', '<ShieldGenerator/><Lifetime seconds="2"/>');
  const inside = `<Health/><Shield/>${generator}${turret(arms)}`;
  const start = () => arena(gunner() + carrier(inside, 'angularVelocity.y="10"') + mark);
  const { world } = await expectRestores(start, {
    ticks: 240,
    view: (each) => pointsOf(each, 'it'),
  });
  expect(pointsOf(world, 'it')).toBeLessThan(900);
});

describe('what can do nothing where it stands', () => {
  const LIBRARY = `<level><PhysicsModel name="ball"/><PhysicsModel name="post" type="static"/>
    <PhysicsModel name="lift" type="kinematic"/><Prefab name="ball" physicsModel="ball"/><Prefab name="ghost"/>
    <TurretController name="turret"/><WeaponController name="weapons"/><WingController name="wing"/>
    <CruiseController name="own"/><FlightController name="flight" maxForce="1" maxTorque="1"/>
    <AttackController name="attack" maxForce="1" maxTorque="1"/><GuardController name="guard" maxForce="1" maxTorque="1"/>
    <MotorController name="push"><Motor key="W" force.x="1"/></MotorController>
    <MotorController name="drive"><Motor key="W" velocity.x="1"/></MotorController>
    <Prefab name="base" prefab="ball"><Gun/></Prefab></level>`;
  const TEAM = '<Team name="a"/>';
  const nested = (outer, inner) =>
    ball('', `${outer}\n<Entity controller="turret">${inner}</Entity>`);

  test.each([
    [nested(TEAM, ''), 4, /the TurretController "turret" on this entity has no <Gun>/],
    [nested('', '<Gun/>'), 4, /no <Team>, nor has its ship/],
    [ball('name="t" controller="turret"', `${TEAM}<Gun/>`), 3, /on "t" is not nested/],
    [ball('controller="flight"', '<Gun/><Gun/>'), 3, /<Gun> on this entity has nothing to fire it/],
    [ball('controller="guard"', '<Laser/>'), 3, /<Laser> .* nothing to fire it/],
    ['<Every seconds="1"><Spawn prefab="base"/></Every>', 8, /<Gun> .* nothing to fire it/],
    [ball('controller="weapons"'), 3, /has no <Gun>/],
    [ball('controller="weapons"', '<Launcher prefab="ball"/>'), 3, /needs a lock/],
    [
      ball('controller="weapons"', `${TEAM}<Launcher prefab="ghost"/>`),
      3,
      /"ghost", which is no dynamic/,
    ],
    [ball('controller="attack"', '<Gun/>'), 3, /has no <Team>/],
    [ball('controller="wing"'), 3, /no wingmen/],
    ['<Entity controller="flight"/>', 3, /no body to push/],
    ['<PhysicsEntity physicsModel="post" controller="guard"/>', 3, /cannot push a static body/],
    ['<PhysicsEntity physicsModel="lift" controller="push"/>', 3, /cannot push a kinematic body/],
    ['<Entity><Missile/></Entity>', 3, /needs a dynamic body/],
    [ball('', '<Entity><Health/></Entity>'), 3, /no body for shots to hit/],
    [ball('', '<Shield/>'), 3, /no <Health> to protect/],
    [ball('', '<Entity><ShieldGenerator/></Entity>'), 3, /not nested in an entity with a <Shield>/],
    [nested(TEAM, '<Entity><Gun/></Entity>')],
    [nested('', `${TEAM}<Laser/>`)],
    [ball('', '<Gun automatic="true"/>')],
    [
      `${ball('name="a"', '<Gun/>')}<Every seconds="9"><Set name="a.Gun.automatic" to="true"/></Every>`,
    ],
    [ball('controller="own"', '<Entity><Gun/></Entity>')],
    [ball('controller="guard"', '<Gun/><Order task="attack"/>')],
    ['<PhysicsEntity physicsModel="lift" controller="drive"/>'],
  ])('%s', (entities, line, message) =>
    expectWarnings(
      level(`<Include file="library.xml"/>\n${entities}`),
      message ? [[line, message]] : [],
      {
        files: { 'library.xml': LIBRARY },
      },
    ),
  );
});
