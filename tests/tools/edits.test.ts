import { expect, test } from 'vitest';
import { Motor } from '../../src/components/motor';
import { RigidBody } from '../../src/components/rigid-body';
import { Target } from '../../src/components/target';
import { Transform } from '../../src/components/transform';
import { Editor, partsOf } from '../../src/features/inspector/editor';
import { checkEdit } from '../../src/simulation/edit';
import { makeReport, reportEvents } from '../../src/simulation/report';
import { expectNear } from '../support/expect-near';
import { startFlight } from '../support/flight';

const LEVEL = `<level>
  <PhysicsModel name="ball"/>
  <MotorController name="keys">
    <Motor key="W" force="1 0 0"/>
    <Motor key="S" force="-1 0 0" position="0 1 0"/>
  </MotorController>
  <CruiseController name="idle" speed="0" maxForce="1"/>
  <TargetController name="follow" maxForce="1" maxTorque="1"><Target/></TargetController>
  <PhysicsEntity name="ship" physicsModel="ball" controller="keys idle idle"/>
  <PhysicsEntity name="drone" physicsModel="ball" controller="follow" position="0 0 500"/>
</level>`;

async function start() {
  const flight = await startFlight(LEVEL);
  const editOf = (address, value, { index = 0, name = 'ship' } = {}) => {
    const [tag, field] = address.split('.');
    return { entity: flight.world.find(name), tag, index, field, value };
  };
  const edit = (...words) => flight.simulation.tick({ controls: {}, edits: [editOf(...words)] });
  return { ...flight, editOf, edit };
}

test("an edit is written in a level's units", async () => {
  const { edit, run } = await start();
  edit('RigidBody.angularVelocity', '0 90 0');
  expectNear(run(0).entities.ship.angularVelocity, [0, Math.PI / 2, 0], 1e-12);
});

test('an edit reaches one row of a list', async () => {
  const { edit, run } = await start();
  edit('Motor.force', '6 0 0');
  expectNear(run(1, ['W']).entities.ship.velocity, [6, 0, 0], 0.11);
});

test('an edit reaches one of two controllers of a kind', async () => {
  const { edit, run } = await start();
  edit('CruiseController.speed', '100', { index: 1 });
  expectNear(run(1).entities.ship.velocity, [1, 0, 0], 0.02);
});

test('an edit names an entity, and unsets an optional field', async () => {
  const { edit, world } = await start();
  edit('Target.mark', 'ship', { name: 'drone' });
  edit('Motor.position', '', { index: 1 });
  expect(world.resolve(world.rows(world.find('drone'), Target)[0].mark)).toBe(world.find('ship'));
  expect(world.rows(world.find('ship'), Motor)[1].position).toBeUndefined();
});

test.each([
  ['RigidBody.mass', '0', /above 0/],
  ['RigidBody.mass', 'NaN', /expected a number/],
  ['Collider.restitution', '1.5', /at most 1/],
  ['Transform.position', '1 2', /three numbers/],
  ['RigidBody.type', 'wobbly', /dynamic/],
  ['Collider.model', '7', /has no Collider.model/],
  ['RigidBody.constructor', '1', /has no/],
  ['Target.radius', '1', /has no Target.radius/],
  ['Motor.key', 'X', /only in the level/],
])('%s="%s" is refused, and changes nothing', async (address, value, reason) => {
  const [edited, untouched] = [await start(), await start()];
  expect(checkEdit(edited.world, edited.editOf(address, value))).toMatch(reason);

  const report = makeReport(
    edited.simulation,
    edited.level,
    reportEvents(edited.edit(address, value)),
  );
  expect(report.events).toMatchObject([{ type: 'fault', message: expect.stringMatching(reason) }]);
  expect(report.hash).toBe(untouched.run(1 / 60).hash);
});

test.each([
  ['<Plane/>', /<Plane> is not for dynamic bodies/],
  ['<Box mesh="m"/><TriangleMesh mesh="m"/>', /<TriangleMesh> is not for dynamic bodies/],
])('a body with %s may be made kinematic, but not dynamic', async (shapes, reason) => {
  const { world, simulation } = await startFlight(`<level><Mesh name="m" primitive="box"/>
    <PhysicsModel name="m" type="static">${shapes}</PhysicsModel>
    <PhysicsEntity name="floor" mesh="m" physicsModel="m"/></level>`);
  const edit = { entity: world.find('floor'), tag: 'RigidBody', index: 0, field: 'type' };
  expect(checkEdit(world, { ...edit, value: 'kinematic' })).toBeUndefined();

  const events = simulation.tick({ controls: {}, edits: [{ ...edit, value: 'Dynamic' }] });
  expect(reportEvents(events)).toMatchObject([{ message: expect.stringMatching(reason) }]);
  expect(world.get(edit.entity, RigidBody).type).toBe('static');
});

const FAMILY = `<level>
  <PhysicsModel name="block" density="10"><Box size="1 1 1"/></PhysicsModel>
  <PhysicsModel name="ball" mass="7"/>
  <PhysicsEntity name="parent" physicsModel="block" position="100 0 0" rotation.y="90">
    <PhysicsEntity name="child" physicsModel="block" position="5 0 0" scale="2"/>
    <PhysicsEntity name="weighed" physicsModel="ball" position="-5 0 0"/>
  </PhysicsEntity>
  <Entity name="gate" rotation.y="120"/>
</level>`;

/** The Transform of an entity, as the inspector reads and writes it. */
async function inspect(name) {
  const { world, simulation } = await startFlight(FAMILY);
  const edits = [];
  const editor = new Editor(world, (edit) => !checkEdit(world, edit) && edits.push(edit) > 0);
  const [part] = partsOf(world, world.find(name));
  return {
    world,
    read: (key) => editor.read(part, key).split(' ').map(Number),
    write: (key, text) => editor.write(part, key, text),
    tick: () => simulation.tick({ controls: {}, edits: edits.splice(0) }),
  };
}

test('a yaw past a quarter turn is shown as a yaw', async () => {
  expectNear((await inspect('gate')).read('rotation'), [0, 120, 0], 1e-9);
});

test.each([[[0, 130, 0]], [[100, 120, 100]], [[10, 90, 20]], [[0, 270, 0]]])(
  'the angles %j stay as they were typed',
  async (angles) => {
    const { read, write, tick } = await inspect('gate');
    write('rotation', angles.join(' '));
    tick();
    expectNear(read('rotation'), angles, 1e-9);
  },
);

test('a decimal comma is shown as it was understood, while the edit waits', async () => {
  const { read, write } = await inspect('gate');
  write('scale', '1,5');
  write('position', '1,5 −2 0');
  expect([read('scale'), read('position')]).toEqual([[1.5], [1.5, -2, 0]]);
});

test('a child stays where an edit puts it, and as it turns it', async () => {
  const { read, write, tick } = await inspect('child');
  write('position', '100 20 0');
  write('rotation', '0 0 30');
  for (let count = 0; count < 3; count++) tick();
  expectNear(read('position'), [100, 20, 0], 1e-9);
  expectNear(read('rotation'), [0, 0, 30], 1e-9);
});

test('scaling keeps the density of each body that has one, and the mass of the others', async () => {
  const { world, write, tick } = await inspect('parent');
  write('scale', '3');
  tick();
  const masses = ['parent', 'child', 'weighed'].map(
    (name) => world.get(world.find(name), RigidBody).mass,
  );
  expect(world.get(world.find('child'), Transform).scale).toBe(6);
  expectNear(masses, [10 * 3 ** 3, 10 * 6 ** 3, 7], 1e-9);
});
