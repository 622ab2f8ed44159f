import { expect, test } from 'vitest';
import { positionOf } from '../../src/components/body';
import { RigidBody } from '../../src/components/rigid-body';
import { vec3 } from '../../src/math/vector';
import { expectErrors, level, load } from '../level/support';
import { expectNear } from '../support/expect-near';
import { fly, startFlight } from '../support/flight';
import { BALL, ball, gap, globe } from './support';

const WELL = '<Entity name="well"><Gravity strength="1e6"/></Entity>';

test.each([
  ['position="400 0 0"', [0, 0, -50]],
  ['position="0 400 0"', [50, 0, 0]],
  ['position="400 0 0" orbitAxis="0 0 3"', [0, 50, 0]],
  ['position="400 0 0" velocity="1 2 3"', [1, 2, -47]],
])('a body with %s sets out at √(GM / r)', async (rest, velocity) => {
  const { entities } = await fly(level(BALL + ball('a', `orbit="well" ${rest}`) + WELL), 0);
  expectNear(entities.a.velocity, velocity, 1e-9);
});

test('a group tilts the orbit, which stays a circle', async () => {
  const { run } = await startFlight(
    level(`${BALL}${WELL}<Group position="100 0 0" rotation="90 0 0">
      ${ball('a', 'orbit="well" position="300 0 0"')}</Group>`),
  );
  expectNear(run(0).entities.a.velocity, [0, 50, 0], 1e-9);
  for (let turn = 0; turn < 5; turn++) expectNear(gap(run(10), 'a', 'well'), 400, 0.01);
});

const PLANET = globe('planet', { radius: 500, strength: 4e8 });
const moon = (type, inside = '') =>
  globe('moon', {
    radius: 40,
    strength: 1e6,
    type,
    rest: 'position="20000 0 0" orbit="planet"',
    inside,
  });

test.each(['dynamic', 'kinematic'])('a %s moon carries its satellites', async (type) => {
  const { run } = await startFlight(
    level(`${BALL}${ball('ship', 'position="20100 0 0" orbit="moon"')}
      <Prefab name="probe" physicsModel="ball"/>
      <On event="start"><Elapsed seconds="5"/>
        <Spawn prefab="probe" name="probe" mark="moon" position="0 0 70" orbit="moon"/></On>
      ${moon(type)}${PLANET}`),
  );
  for (let leg = 0; leg < 6; leg++) {
    const report = run(10);
    expectNear(gap(report, 'moon', 'planet'), 20000, 0.01);
    expectNear(gap(report, 'ship', 'moon'), 100, 0.1);
    expectNear(gap(report, 'probe', 'moon'), 70, 0.1);
  }
  const angle = (60 * Math.sqrt(4e8 / 20000)) / 20000;
  const place = [20000 * Math.cos(angle), 0, -20000 * Math.sin(angle)];
  expectNear(run(0).entities.moon.position, place, 0.01);
});

test('a scatter circles a moon that is itself in orbit', async () => {
  const { world, run } = await startFlight(
    level(`${BALL}<Scatter count="1" shape="ring" radius="100" innerRadius="100" thickness="0"
      position="20000 0 0" orbit="moon"><PhysicsEntity physicsModel="ball"/></Scatter>
      ${moon('kinematic')}${PLANET}`),
  );
  const { entities } = run(30);
  const rock = world.query(RigidBody).at(-1);
  expectNear(vec3.distance(positionOf(world, rock), entities.moon.position), 100, 0.1);
});

test('a crate stays on a pad on a kinematic moon, through a restore too', async () => {
  const { run, simulation } = await startFlight(
    level(`<PhysicsModel name="pad" type="static"><Box size="20 2 20"/></PhysicsModel>
      <PhysicsModel name="crate"><Box size="2 2 2"/></PhysicsModel>
      <PhysicsEntity name="crate" physicsModel="crate" position="20000 302 0" velocity="0 0 -141.42136"/>
      ${globe('moon', {
        radius: 300,
        strength: 1e6,
        type: 'kinematic',
        rest: 'position="20000 0 0" orbit="planet"',
        inside: '<PhysicsEntity physicsModel="pad" position="0 300 0"/>',
      })}${PLANET}`),
  );
  run(10);
  const snapshot = simulation.snapshot();
  const { entities, hash } = run(10);
  const place = vec3.subtract([], entities.crate.position, entities.moon.position);
  expectNear(place, [0, 302, 0], 0.05);
  simulation.restore(snapshot);
  expect(run(10).hash).toBe(hash);
});

test('two wells that both fall circle each other', async () => {
  const { run } = await startFlight(
    level(
      globe('a', { radius: 5, strength: 1e6, type: 'dynamic' }) +
        globe('b', {
          radius: 5,
          strength: 5e5,
          type: 'dynamic',
          rest: 'position.x="400" orbit="a"',
        }),
    ),
  );
  for (let turn = 0; turn < 4; turn++) expectNear(gap(run(10), 'a', 'b'), 400, 0.01);
});

const star = (name, rest) =>
  `<PhysicsEntity name="${name}" physicsModel="ball" ${rest}><Gravity strength="9"/></PhysicsEntity>`;

test.each([
  [`<Entity name="b"/>${ball('a', 'position.x="9"\norbit="b"')}`, /"b" must have <Gravity>/],
  [star('a', '\norbit="a"'), /"a" orbits "a", which is a cycle/],
  [`${WELL}${ball('a', '\norbit="well"')}`, /very centre/],
  [`${WELL}<Entity>${ball('a', '\norbit="well"')}</Entity>`, /nested/],
  [WELL + globe('a', { radius: 1, strength: 1, rest: 'orbit="well"' }), /static.*kinematic/],
  [
    `<Entity name="b"><Gravity strength="1" actionRadius="5"/></Entity>${ball('a', 'position.x="9"\norbit="b"')}`,
    /actionRadius/,
  ],
  [
    `<Entity name="b"/><Prefab name="p" physicsModel="ball"/><On event="start"><Spawn prefab="p"\norbit="b"/></On>`,
    /"b" must have <Gravity>/,
  ],
])('refuses %s', (body, pattern) => expectErrors(level(BALL + body), [[3, pattern]]));

test('a cycle is reported at each of its members', () =>
  expectErrors(
    level(`${BALL}${star('a', 'orbit="b"')}\n${star('b', 'position.x="9" orbit="a"')}`),
    [
      [2, /"a" orbits "b" orbits "a"/],
      [3, /"b" orbits "a" orbits "b"/],
    ],
  ));

test("warns of a satellite that the moon's planet would take", async () => {
  const xml = BALL + ball('a', 'position="21500 0 0" orbit="moon"') + moon('dynamic') + PLANET;
  const { diagnostics } = await load(level(xml));
  // Half of 20,000 m × ∛(1 / 1,200).
  expect(diagnostics).toMatchObject([{ severity: 'warning' }]);
  expect(diagnostics[0].message).toContain('within 940 m');
});
