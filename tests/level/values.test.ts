/** Every kind of field, read through a controller such as a user would write. */
import { describe, expect, test } from 'vitest';
import * as ecs from '../../src/ecs';
import { rotate } from '../../src/math/rotation';
import { expectNear } from '../support/expect-near';
import { expectErrors, level, loadGood } from './support';

const doc = 'For the test.';
const Sample = ecs.defineController({
  tag: 'SampleController',
  doc,
  fields: {
    amount: ecs.number({ default: 1, doc }),
    weight: ecs.number({ default: 1, above: 0, max: 10, doc }),
    angle: ecs.number({ default: 0, unit: 'deg', doc }),
    count: ecs.integer({ default: 0, min: 0, doc }),
    span: ecs.range({ default: [0, 1], doc }),
    push: ecs.vector({ default: [7, 8, 9], unit: 'm', doc }),
    twist: ecs.vector({ mirror: 'axial', doc }),
    extent: ecs.vector({ mirror: 'none', doc }),
    turn: ecs.rotation({ doc }),
    isOn: ecs.flag({ doc }),
    mode: ecs.choice(['steady', 'pulse'], { doc }),
    paint: ecs.color({ doc }),
    note: ecs.text({ default: '', doc }),
    tags: ecs.words({ doc }),
    key: ecs.keys({ default: 'Space', doc }),
    codeType: ecs.choice(['key', 'numpad', 'function'], { doc }),
    model: ecs.optional(ecs.file({ doc })),
  },
  update() {},
});
const options = { extra: [Sample] };

const levelWith = (attributes, settings) =>
  level(`<SampleController name="p" ${attributes}/><Entity controller="p"/>`, settings);

async function read(attributes, settings) {
  const { entities } = await loadGood(levelWith(attributes, settings), options);
  return entities[0].controllers[0].values;
}

test.each([
  ['amount=" 2.5 "', { amount: 2.5 }],
  ['amount="0,5"', { amount: 0.5 }],
  ['amount="0,125"', { amount: 0.125 }],
  ['amount="1234,567"', { amount: 1234.567 }],
  ['amount=".5"', { amount: 0.5 }],
  ['amount="+3.5E1"', { amount: 35 }],
  ['amount="−2"', { amount: -2 }],
  ['AMOUNT="3"', { amount: 3 }],
  ['angle="180"', { angle: Math.PI }],
  ['count="1e3"', { count: 1000 }],
  ['span="1 4"', { span: [1, 4] }],
  ['span="1,5 4,5"', { span: [1.5, 4.5] }],
  ['span="3"', { span: [3, 3] }],
  ['push="1 2 3"', { push: [1, 2, 3] }],
  ['push="1, 2, 3"', { push: [1, 2, 3] }],
  ['push="1.5,2, -3"', { push: [1.5, 2, -3] }],
  ['push="1,5 2 -3"', { push: [1.5, 2, -3] }],
  ['push="100,200,300"', { push: [100, 200, 300] }],
  ['push="1\n\t2  3"', { push: [1, 2, 3] }],
  ['push.y="2"', { push: [7, 2, 9] }],
  ['push.Z="0,5" push.x="1"', { push: [1, 8, 0.5] }],
  ['isOn="True"', { isOn: true }],
  ['isOn="0"', { isOn: false }],
  ['mode="PULSE"', { mode: 'pulse' }],
  ['paint="#FF0033"', { paint: [1, 0, 0.2] }],
  ['paint="#f03"', { paint: [1, 0, 0.2] }],
  ['note="a &amp;lt; b &#x1F680; &#243;\n   end"', { note: 'a &lt; b 🚀 ó end' }],
  ['tags=" a  b "', { tags: ['a', 'b'] }],
  ['key="w KeyW ArrowUp"', { key: ['KeyW', 'ArrowUp'] }],
  ['key="5"', { key: ['Digit5'] }],
  ['key="Shift PadA"', { key: ['ShiftLeft', 'ShiftRight', 'PadA'] }],
  ['key="87 38 101 123 222"', { key: ['KeyW', 'ArrowUp', 'Numpad5', 'F12', 'Quote'] }],
  ['key="5 W" codeType="numpad"', { key: ['Numpad5', 'KeyW'] }],
  ['key="0 11" codeType="function"', { key: ['F1', 'F12'] }],
  ['key=""', { key: [] }],
  ['model="fighter.glb"', { model: 'assets/fighter.glb' }],
  ['model=".\\parts\\..\\space.xml"', { model: 'levels/space.xml' }],
])('reads %s', async (attributes, expected) => {
  expect(await read(attributes)).toMatchObject(expected);
});

test.each([
  ['amount="1,000"', /^amount: the comma/],
  ['amount="12,345,678"', /comma/],
  ['amount=""', /empty/],
  ['amount="fast"', /expected a number, not "fast"/],
  ['amount="0x10"', /expected a number/],
  ['amount="5 m"', /expected a number/],
  ['amount="Infinity"', /expected a number/],
  ['amount="1e999"', /limit/],
  ['weight="0"', /above 0/],
  ['weight="11"', /at most 10/],
  ['count="1.5"', /whole number/],
  ['count="-1"', /at least 0/],
  ['span="4 1"', /smaller number first/],
  ['push="1 2"', /three numbers/],
  ['push="1 2 3 4"', /three numbers/],
  ['push="1,5 2"', /^push: .*three numbers/],
  ['push="1,,3"', /expected a number/],
  ['push="1,000 2 3"', /comma/],
  ['push="2e12 0 0"', /limit of 1e12/],
  ['push="1 2 3" push.x="1" push.y="1"', /both whole and in parts/],
  ['push.x="1" push="1 2 3"', /both whole and in parts/],
  ['amount="1" Amount="2"', /amount is given twice/],
  ['isOn="yes"', /true or false/],
  ['mode="plse"', /steady or pulse.*did you mean "pulse"/],
  ['paint="red"', /#ff8800/],
  ['key="Spcae"', /did you mean "Space"/],
  ['key="Ctrl"', /did you mean "Control"/],
  ['key="255"', /virtual-key/],
  ['key="12" codeType="numpad"', /numpad key/],
  ['model="nowhere.png"', /cannot find "nowhere.png"/],
  ['model="parts"', /cannot read "parts"/],
])('refuses %s', (attributes, pattern) =>
  expectErrors(levelWith(attributes), [[2, pattern]], options),
);

describe('rotations', () => {
  test.each(['turn="90 90 0"', 'turn.y="90" turn.x="90"'])(
    '%s turns about X, then Y',
    async (text) => {
      expectNear(rotate([], [0, 1, 0], (await read(text)).turn), [1, 0, 0], 1e-12);
    },
  );

  test('a left-handed rotation is the mirror image in z', async () => {
    const right = (await read('turn="20 50 70"')).turn;
    const left = (await read('turn="20 50 70"', 'handedness="left"')).turn;
    const [x, y, z] = rotate([], [1, 2, 3], right);
    expectNear(rotate([], [1, 2, -3], left), [x, y, -z], 1e-12);
  });
});

test('a left-handed level mirrors what it writes, by kind, and leaves defaults alone', async () => {
  const left = 'handedness="LEFT"';
  expect(await read('push="1 2 3" twist="1 2 3" extent="1 2 3"', left)).toMatchObject({
    push: [1, 2, -3],
    twist: [-1, -2, 3],
    extent: [1, 2, 3],
  });
  expect(await read('push.x="1" twist.y="2"', left)).toMatchObject({
    push: [1, 8, 9],
    twist: [0, -2, 0],
  });
});
