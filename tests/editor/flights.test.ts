/** The paths that the editor forecasts, and what it keeps of a flight. */
import { expect, test } from 'vitest';
import { keepEdits } from '../../src/features/editor/keep-edits';
import { Forecast } from '../../src/features/editor/paths/forecast';
import { mayHavePilots } from '../../src/features/editor/paths/paths';
import { Flight } from '../../src/simulation/flight';
import { expectNear } from '../support/expect-near';
import { openText } from './support';

const course = (wallHeight) => `<level>
  <PhysicsModel name="ball" drag="1"/>
  <PhysicsModel name="wall" type="static"><Box size="2 20 20"/></PhysicsModel>
  <TargetController name="go" maxForce="50" maxTorque="5" steering="simple"><Target position="300 0 0"/></TargetController>
  <PhysicsEntity name="drone" physicsModel="ball" controller="go"/>
  <PhysicsEntity name="wall" physicsModel="wall" position="102 ${wallHeight} 0"/>
</level>`;

async function forecastOf(xml) {
  const forecast = new Forecast((await openText(xml)).loaded.level);
  while (!forecast.isDone) forecast.tick();
  return forecast.paths;
}

test('a path has a minute of a piloted ship, and marks where it crashes', async () => {
  const [clear] = await forecastOf(course(50));
  expect(clear).toMatchObject({ ship: 'drone', points: { length: 300 } });
  expect(clear.crash).toBeUndefined();
  expectNear(clear.points.at(-1), [300, 0, 0], 10);

  const [{ crash }] = await forecastOf(course(0));
  expect(crash.other).toBe('wall');
  expectNear(crash.position, [100, 0, 0], 1);
});

test('a level that can have no pilot needs no forecast', async () => {
  const needs = async (xml) => {
    const { level } = (await openText(xml)).loaded;
    return mayHavePilots(new Flight(level).world, level);
  };
  expect(await needs(course(0))).toBe(true);
  expect(await needs(course(0).replace(' controller="go"', ''))).toBe(false);
});

const LEVEL = `<level handedness="left">
  <PhysicsModel name="block" density="10"><Box size="1 1 1"/></PhysicsModel>
  <Prefab name="crate" physicsModel="block"><Health points="50"/><Light range="5"/></Prefab>
  <MotorController name="keys">
    <Motor key="W" force.x="1"/>
    <Motor key="D" force="0 0 1"/>
  </MotorController>
  <CruiseController name="idle" speed="0"/>
  <Group position="100 0 0">
    <PhysicsEntity name="ship" prefab="crate" controller="idle keys" velocity="0 60 0">
      <Entity name="mast" position="0 1 0"/>
    </PhysicsEntity>
  </Group>
  <Scatter count="1" position="0 0 900"><PhysicsEntity prefab="crate"/></Scatter>
</level>`;

async function fly() {
  const session = await openText(LEVEL);
  const flight = new Flight(session.loaded.level);
  flight.tick();
  function keep(name, address, value, index = 0) {
    const [tag, field] = address.split('.');
    const entity = flight.world.find(name) ?? 3;
    const edits = [{ entity, tag, index, field, value }];
    session.change('Keep', (edit) => keepEdits(edit, session, flight, edits));
    return session.text.main.text.split('\n').filter((line) => !LEVEL.includes(line));
  }
  return { session, flight, keep };
}

test.each([
  ['CruiseController.speed', '12,5', 0, '<CruiseController name="idle" speed="12.5"/>'],
  ['Motor.force', '0 0 -3', 1, '<Motor key="D" force="0 0 3"/>'],
  ['RigidBody.drag', '0.30000000000000004', 0, 'density="10" drag="0.3">'],
  ['RigidBody.mass', '25', 0, 'density="25">'],
  ['RigidBody.velocity', '1 2 3', 0, 'velocity="1 2 -3">'],
  ['Renderable.tint', '#ff0000', 0, 'velocity="0 60 0" tint="#ff0000">'],
  ['Transform.position', '105 0 2', 0, 'velocity="0 60 0" position="5 0 -2">'],
  ['Health.points', '80', 0, '      <Health points="80"/>'],
  ['Light.range', '9', 0, '<Light range="9"/></Prefab>'],
])('%s="%s" is kept where it came from', async (address, value, index, expected) => {
  const { keep } = await fly();
  expect(keep('ship', address, value, index)).toEqual([expect.stringContaining(expected)]);
});

test('a child is kept at its place on its parent, wherever that has flown', async () => {
  const { flight, keep } = await fly();
  const [x, y, z] = flight.report().entities.ship.position;
  expect(keep('mast', 'Transform.position', `${x} ${y + 4} ${z}`)).toEqual([
    '      <Entity name="mast" position="0 4 0"/>',
  ]);
});

test('a second value finds its element after the first has moved the lines', async () => {
  const { session, keep } = await fly();
  keep('ship', 'Health.points', '80');
  await session.settled();
  expect(keep('scattered', 'Renderable.visible', 'false').at(-1)).toContain(
    '<PhysicsEntity prefab="crate" visible="false"/>',
  );
});

test('what the level cannot hold is refused, and changes nothing', async () => {
  const { session, keep } = await fly();
  expect(() => keep('scattered', 'Transform.position', '1 2 3')).toThrow(/scatters it/);
  expect(() => keep('mast', 'Attached.parent', 'ship')).toThrow(/cannot write Attached.parent/);
  expect(session.text.main.text).toBe(LEVEL);
});
