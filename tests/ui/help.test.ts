import { expect, test } from 'vitest';
import { defineController, keys } from '../../src/ecs';
import { CONTROLS } from '../../src/ecs/controls';
import { actionsIn } from '../../src/ui/help/actions';
import { controlName, controlNames } from '../../src/ui/help/control-names';
import { pairUp } from '../../src/ui/help/help-screen';
import { startFlight } from '../support/flight';

async function actionsOfMotors(motors, { level = '', model = '' } = {}) {
  const { world } = await startFlight(`<level ${level}>
    <PhysicsModel name="ship" ${model}/>
    <MotorController name="keys">${motors}</MotorController>
    <PhysicsEntity physicsModel="ship" controller="keys"/>
  </level>`);
  return actionsIn(world);
}

// The nose is +X, up is +Y and right is +Z; turns follow the right-hand rule.
test.each([
  ['force="35 0 0"', 'Thrust forward'],
  ['velocity="0 0 -2"', 'Slide left'],
  ['torque="1 0 0"', 'Roll right'],
  ['torque="0 1 0"', 'Yaw left'],
  ['angularVelocity="0 0 -30"', 'Pitch down'],
  ['force="10 0.1 0" position="0 0 2"', 'Thrust forward, yaw left'],
  ['force="1 0 0" label="Engage"', 'Engage'],
])('a motor with %s is called "%s"', async (attributes, label) => {
  const actions = await actionsOfMotors(`<Motor key="W" ${attributes}/>`);
  expect(actions).toMatchObject([{ label, controls: ['KeyW'] }]);
});

test('a left-handed motor is called by what it does', async () => {
  const level = 'handedness="left"';
  const [action] = await actionsOfMotors('<Motor key="D" torque="0 1 0"/>', { level });
  expect(action.label).toBe('Yaw right');
});

test('a thruster through a moved centre of mass is not said to turn the ship', async () => {
  const motor = '<Motor key="W" force="10 0 0" position="0 0 0.5"/>';
  const [action] = await actionsOfMotors(motor, { model: 'centerOfMass="0 0 0.5"' });
  expect(action.label).toBe('Thrust forward');
});

test('motors that do the same share a line', async () => {
  const actions = await actionsOfMotors(
    '<Motor key="5" codeType="numpad" force.x="35"/><Motor key="W" force.x="35"/>',
  );
  expect(actions).toEqual([{ label: 'Thrust forward', controls: ['Numpad5', 'KeyW'] }]);
});

test("a user's controller is listed with the keys that the level gave it", async () => {
  const Cargo = defineController({
    tag: 'Cargo',
    doc: 'Has keys.',
    fields: {
      dropCargo: keys({ default: 'J', doc: 'Has no label.' }),
      scoop: keys({ default: 'K', label: 'Open scoop', doc: 'Has one.' }),
    },
    update() {},
  });
  const { world } = await startFlight(
    '<level><Cargo name="hold" scoop="L PadX"/><Entity controller="hold"/></level>',
    [Cargo],
  );
  expect(actionsIn(world)).toEqual([
    { label: 'Drop cargo', controls: ['KeyJ'] },
    { label: 'Open scoop', controls: ['KeyL', 'PadX'] },
  ]);
});

test('opposite actions pair up, and others do not', () => {
  const labels = ['Yaw left', 'Yaw right', 'Yaw hard', 'Boost', 'Brake'];
  const rows = pairUp(labels.map((label) => ({ label, controls: [label] })));
  expect(rows.map(({ label }) => label)).toEqual([
    'Yaw left / right',
    'Yaw hard',
    'Boost',
    'Brake',
  ]);
  expect(rows[0].sides).toEqual([['Yaw left'], ['Yaw right']]);
});

test('controls are named as they are printed', () => {
  const controls = ['KeyW', 'Digit5', 'Numpad5', 'ArrowUp', 'PadLeft', 'MouseLeft', 'AltRight'];
  expect(controlNames(controls)).toEqual([
    'W',
    '5',
    'Num 5',
    '↑',
    'D-pad ←',
    'Left click',
    'Right Alt',
  ]);
  expect(controlNames(['ShiftLeft', 'ShiftRight'])).toEqual(['Shift']);
  expect(CONTROLS.filter((control) => !controlName(control))).toEqual([]);
});
