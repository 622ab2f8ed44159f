import { describe, expect, test } from 'vitest';
import { defineComponent, defineController, harm, number, withHarmFilter } from '../../src';
import { Shield, ShieldHit, ShotHit } from '../../src';
import { shieldOf } from '../../src/gameplay/combat/view';
import { expectNear } from '../support/expect-near';
import { arena, ball, eventsOf, pointsOf, watch } from './arena';

const shieldLeft = (world, name) => shieldOf(world, world.find(name)).points;

describe('a shield', () => {
  test('takes harm first, passes on the rest, and recharges after its delay', async () => {
    const { world, run } = await arena(
      ball('name="it"', '<Health/><Shield points="50" recharge="20" delay="2"/>'),
    );
    const state = () => [shieldLeft(world, 'it'), pointsOf(world, 'it')];
    harm(world, world.find('it'), 30);
    expect(state()).toEqual([20, 100]);
    harm(world, world.find('it'), 30);
    expect(state()).toEqual([0, 90]);
    run(2);
    expect(state()).toEqual([0, 90]);
    run(1);
    expectNear(state(), [20, 90], 1e-6);
    run(2);
    expect(state()).toEqual([50, 90]);
  });

  test('says where it is hit, and tells rules once that it is down', async () => {
    const flight = await arena(`<Variable name="downs" value="0"/>
      <On event="shieldDown" entity="it"><Set name="downs" to="downs + 1"/></On>
      ${ball('', '<Gun rate="2" damage="20" automatic="true"/>')}
      ${ball('name="it" position.x="50"', '<Health points="500"/><Shield points="30"/>')}`);
    const hits = watch(flight, ShieldHit, 3);
    expect(hits.map(({ points }) => points)).toEqual([20, 10]);
    expectNear([...hits[0].position, ...hits[0].normal], [49, 0, 0, -1, 0, 0], 1e-6);
    expect(flight.run(0).variables.downs).toBe(1);
  });

  test.each(['dynamic', 'kinematic', 'static'])(
    'of a %s ship covers its parts, but for the exposed and its generators, and goes with the last of those',
    async (type) => {
      const part = (name, z, tags = '') =>
        ball(`name="${name}" position.z="${z}"`, `<Health/>${tags}`);
      const { world, run } = await arena(`<PhysicsModel name="hull" type="${type}"/>
        <PhysicsEntity name="ship" physicsModel="hull"><Health/><Shield points="1000"/>
          ${part('inner', 3, '<Shield points="5"/>') + part('outer', 6, '<Exposed/>')}
          ${part('a', 9, '<ShieldGenerator/>') + part('b', 12, '<ShieldGenerator/>')}
        </PhysicsEntity>`);
      const names = ['inner', 'outer', 'a'];
      for (const name of names) harm(world, world.find(name), 10);
      expect(names.map((name) => pointsOf(world, name))).toEqual([100, 90, 90]);
      expect([shieldLeft(world, 'ship'), shieldLeft(world, 'inner')]).toEqual([990, 5]);

      harm(world, world.find('a'), 90);
      expect(eventsOf(run(0.1), 'shieldDown')).toEqual([]);
      world.destroy(world.find('b'));
      expect(eventsOf(run(9), 'shieldDown')).toMatchObject([{ entity: 'ship' }]);
      expect(world.get(world.find('ship'), Shield).points).toBe(0);
      harm(world, world.find('inner'), 10);
      expect(pointsOf(world, 'inner')).toBe(95);
    },
  );
});

describe('a harm filter', () => {
  const seen = [];
  const Armour = withHarmFilter(
    defineComponent({
      tag: 'Armour',
      doc: 'Lets a share through.',
      fields: { share: number({ default: 0, doc: 'That share.' }) },
    }),
    (world, _, { share }, blow) => {
      seen.push([blow.cause, world.nameOf(blow.attacker), world.nameOf(blow.victim)]);
      blow.points *= share;
    },
  );

  test.each([
    ['shot', ball('name="foe"', '<Gun rate="0.01" damage="900" automatic="true"/>')],
    ['laser', ball('name="foe"', '<Laser damage="9000" automatic="true"/>')],
    ['impact', ball('name="foe" velocity.x="400"')],
    ['missile', ball('name="foe"', '<Missile damage="900"/>')],
  ])('stops a killing %s', async (cause, foe) => {
    const victim = (armour) => ball('name="it" position.x="9"', `<Health points="9"/>${armour}`);
    const bare = await arena(foe + victim(''));
    expect(bare.run(1).entities.it).toBeUndefined();

    seen.length = 0;
    const { world, run } = await arena(foe + victim('<Armour/>'), [Armour]);
    run(1);
    expect(pointsOf(world, 'it')).toBe(9);
    expect(seen[0]).toEqual([cause, cause === 'missile' ? undefined : 'foe', 'it']);
  });

  test("on a controller sees its ship's parts, before their filters and any shield", async () => {
    const Deflector = withHarmFilter(
      defineController({ tag: 'Deflector', doc: 'Takes 10 off.', update() {} }),
      (_world, _ship, _self, blow) => void (blow.points -= 10),
    );
    const wing = ball('name="wing" position.z="3"', '<Health/><Armour share="0.5"/>');
    const { world } = await arena(
      `<Deflector name="d"/>${ball('controller="d"', `<Shield points="5"/>${wing}`)}`,
      [Armour, Deflector],
    );
    harm(world, world.find('wing'), 50);
    expect(pointsOf(world, 'wing')).toBe(100 - ((50 - 10) / 2 - 5));
  });

  test.each([
    [/no good/, () => expect.fail('no good')],
    [/set the points to NaN/, (_world, _ship, _self, blow) => void (blow.points = NaN)],
    [/keeps coming back/, (world, ship) => harm(world, ship, 1e-9)],
  ])('that goes wrong is one fault, and the harm lands: %s', async (message, filter) => {
    const Bad = withHarmFilter(defineComponent({ tag: 'Bad', doc: 'Fails.' }), filter);
    const { world, run } = await arena(
      ball('', '<Gun rate="2" automatic="true"/>') +
        ball('name="it" position.x="9"', '<Health/><Bad/>'),
      [Bad],
    );
    expect(eventsOf(run(0.9), 'fault')).toMatchObject([
      { message: expect.stringMatching(message) },
    ]);
    expectNear(pointsOf(world, 'it'), 80, 1e-6);
  });
});

describe('a laser', () => {
  const armed = (laser) =>
    `<WeaponController name="weapons"/>${ball('controller="weapons"', `<Team name="us"/>${laser}`)}`;
  const mark = (name, position, team = 'them') =>
    ball(`name="${name}" position="${position}"`, `<Team name="${team}"/><Health/>`);

  test('harms the first body at its rate while the trigger is held, with ten hits a second', async () => {
    const flight = await arena(
      armed('<Laser damage="20"/>') + mark('near', '300 0 0') + mark('far', '400 0 0'),
    );
    expect(watch(flight, ShotHit, 2, ['Space'])).toHaveLength(20);
    flight.run(1);
    expectNear([pointsOf(flight.world, 'near'), pointsOf(flight.world, 'far')], [60, 100], 1e-6);
  });

  test.each([
    ['out of range', 'range="298"', '300 0 0', 'them', 100],
    ['a friend', '', '300 0 0', 'us', 100],
    ['within its swivel', 'swivel="4"', '300 20 0', 'them', 70],
    ['beyond its swivel', 'swivel="3.5"', '300 20 0', 'them', 100],
  ])('leaves one that is %s with its due', async (_, attributes, position, team, points) => {
    const { world, run } = await arena(
      armed(`<Laser ${attributes}/>`) + mark('it', position, team),
    );
    run(1, ['Space']);
    expectNear(pointsOf(world, 'it'), points, 1e-6);
  });

  test('overheats after its duration, and is out until it is cold', async () => {
    const laser = '<Laser damage="10" duration="1" cooling="2"/>';
    const { world, run } = await arena(armed(laser) + mark('it', '50 0 0'));
    const after = (seconds) => run(seconds, ['Space']) && pointsOf(world, 'it');
    expectNear([after(1), after(2), after(1)], [90, 90, 80], 1e-6);
  });

  test('stops at its own hull', async () => {
    const mount = '<Entity position.x="-5"><Laser/></Entity>';
    const { world, run } = await arena(armed(mount) + mark('it', '50 0 0'));
    run(1, ['Space']);
    expect(pointsOf(world, 'it')).toBe(100);
  });
});
