import { describe, expect, test } from 'vitest';
import { defineComponent, reference } from '../../src/ecs';
import * as gestures from '../../src/features/editor/gestures';
import { hasRoom } from '../../src/features/editor/gestures/insert';
import { createWorld } from '../../src/level/create-world';
import { positionOf } from '../../src/components/body';
import { level } from '../level/support';
import { find, openText } from './support';

const { addElement, deleteElements, duplicate, group, insertElement, moveElements } = gestures;
const { rename, setAttributes, setWorldPoint, setWorldPoses, slotFor, ungroup } = gestures;

/** The body of the level after a gesture, which must leave it with no error. */
async function after(body, gesture, attributes = '') {
  const session = await openText(level(body, attributes));
  session.change('Test', (edit) => gesture(edit, (name) => find(session, name)));
  await session.settled();
  expect(session.diagnostics.filter(({ severity }) => severity === 'error')).toEqual([]);
  return session.text.main.text.split('\n').slice(1, -2).join('\n');
}

const yaw = (degrees) => [
  0,
  Math.sin((degrees * Math.PI) / 360),
  0,
  Math.cos((degrees * Math.PI) / 360),
];

test.each([
  ['&#x1F600;', '\u{1F601}'],
  ['&#x1F600;', '\u{1FA00}'],
])('the character %s is replaced whole by %s', async (old, text) => {
  const body = await after(`<Entity><Label text="a${old}b"/></Entity>`, (edit, get) =>
    setAttributes(edit, get('Label'), { text: `a${text}b` }),
  );
  expect(body).toBe(`<Entity><Label text="a${text}b"/></Entity>`);
});

test('zero is written to a vector that is optional, as that is not its default', async () => {
  const body = await after('<PhysicsModel name="m"/>', (edit, get) =>
    setAttributes(edit, get('m'), { centerOfMass: [0] }),
  );
  expect(body).toBe('<PhysicsModel name="m" centerOfMass="0 0 0"/>');
});

describe('a pose is written in the form that the element has', () => {
  test.each([
    ['position="1.0  2.50 +3"', { position: [1, 2.5, -7e-15] }, 'position="1.0  2.50 0"'],
    ["POSITION = '1, 2, 3'", { position: [1, 12.5000001, 3] }, "POSITION = '1, 12.5, 3'"],
    ['position="1,2,3"', { position: [1.5, 2, 3] }, 'position="1.5,2,3"'],
    ['position="0,5 2 3"', { position: [0.5, 2.25, 1.125] }, 'position="0,5 2,25 1.125"'],
    ['position.y="2"', { position: [0, 3, 4] }, 'position.y="3" position.z="4"'],
    [
      'position="0.12345678 0 0"',
      { position: [0.12345678, 1e9, 0] },
      'position="0.12345678 1000000000 0"',
    ],
    ['rotation.y="80"', { rotation: yaw(120) }, 'rotation.y="120"'],
    ['rotation="0 170 0"', { rotation: yaw(190) }, 'rotation="0 -170 0"'],
    ['rotation="0 270 0"', { rotation: yaw(-90), scale: 1 }, 'rotation="0 270 0"'],
    ['rotation="180 10 180"', { rotation: yaw(150) }, 'rotation="180 30 180"'],
    ['scale="2"', { rotation: yaw(90), scale: 2 / 3 }, 'scale="0.66667" rotation="0 90 0"'],
  ])('%s', async (before, pose, expected) => {
    const text = await after(`<Entity ${before}/>`, (edit, get) =>
      setWorldPoses(edit, [{ element: get('Entity'), ...pose }]),
    );
    expect(text).toBe(`<Entity ${expected}/>`);
  });
});

test('a left-handed file gets left-handed numbers', async () => {
  const move = (edit, get) =>
    setWorldPoses(edit, [{ element: get('Entity'), position: [1, 2, 3], rotation: yaw(30) }]);
  expect(await after('<Entity/>', move, 'handedness="left"')).toBe(
    '<Entity position="1 2 -3" rotation="0 -30 0"/>',
  );
});

test("a point is written in its parent's axes, or as an offset from its mark", async () => {
  const body = (
    light,
    target,
  ) => `<Entity name="e" position="10 0 0" rotation="0 90 0" scale="2"><Light${light}/></Entity>
    <TargetController name="t" maxForce="1" maxTorque="1"><Target mark="e"${target}/></TargetController>`;
  const text = await after(body('', ''), (edit, get) => {
    for (const tag of ['Light', 'Target']) setWorldPoint(edit, get(tag), 'position', [10, 0, -8]);
  });
  expect(text).toBe(body(' position="4 0 0"', ' position="0 0 -8"'));
});

test('a copy overrides its prefab, and the included file stays as it is', async () => {
  const part = level('<Prefab name="p" position="1 2 3"/>', 'handedness="left"');
  const session = await openText(level('<Include file="part.xml"/><Entity prefab="p"/>'), {
    'part.xml': part,
  });
  session.change('Set', (edit) => setAttributes(edit, find(session, 'Entity'), { position: [5] }));
  expect(session.dirtyFiles.map(({ text }) => text)).toEqual([
    level('<Include file="part.xml"/><Entity prefab="p" position="5 2 -3"/>'),
  ]);
  session.undo();
  session.change('Set', (edit) => setAttributes(edit, find(session, 'p'), { position: [5] }));
  expect(session.dirtyFiles.map(({ text }) => text)).toEqual([part.replace('"1 ', '"5 ')]);
});

test("an author's text stays text, and the entities round a change stay as written", async () => {
  const text = await after(`<Entity><Label text='a &#38; b &gt; c'/></Entity>`, (edit, get) =>
    setAttributes(edit, get('Label'), { text: `a & <'"/>&amp; > c` }),
  );
  expect(text).toBe(`<Entity><Label text='a &#38; &lt;&apos;"/>&amp;amp; &gt; c'/></Entity>`);
});

describe('a new element is laid out like its neighbours', () => {
  test.each([
    ['\t<Group name="g"/>', '\t<Group name="g">\n\t\t<Entity name="n"/>\n\t</Group>'],
    [
      "    <Group name='g' >\n    </Group>",
      "    <Group name='g' >\n        <Entity name='n'/>\n    </Group>",
    ],
    ['<Group><Entity /></Group>', '<Group><Entity /><Entity name="n" /></Group>'],
    [
      '<Group>\n   <Entity/> <!-- a -->\n</Group>',
      '<Group>\n   <Entity/> <!-- a -->\n   <Entity name="n"/>\n</Group>',
    ],
  ])('%j', async (before, expected) => {
    const added = { tag: 'Entity', attributes: { name: 'n' } };
    const text = await after(before, (edit, get) =>
      insertElement(edit, { parent: get('Group') }, added),
    );
    expect(text).toBe(expected);
  });
});

describe('renaming', () => {
  const uses = (ship, ore = 'ore', inExpression = ship) => `<Variable name="${ore}" value="0"/>
    <Variable name="label" value="ship"/>
    <Mesh name="ship" primitive="box"/>
    <Entity name="${ship}" mesh="ship"><Health/></Entity><Entity name="ship-2"/>
    <Camera owner="${ship}"/>
    <On event="collision" other="${ship}" test="event.other == '${ship}' and label != 'ship'">
      <Set name="${ore}" to="${ore}-1 + distance(${inExpression}, ship-2) * count(${inExpression})"/>
      <If test="1 &lt; ${inExpression}.Health.damage and ${ore} &lt; 2">
        <Message text="ship ore \${${ore}} &amp; \${speed(${inExpression})}"/>
      </If>
    </On>`;

  test.each([
    ['an entity', 'ship', 'hero', uses('hero')],
    ['to words that need quotes', 'ship', 'my hero', uses('my hero', 'ore', "'my hero'")],
    ['a variable', 'ore', 'gold', uses('ship', 'gold')],
  ])(
    '%s changes each use, and nothing that only looks like one',
    async (_, old, name, expected) => {
      expect(await after(uses('ship'), (edit, get) => rename(edit, get(old), name))).toBe(expected);
    },
  );

  test.each([
    ['ship', 'ship-2', /is taken/],
    ['ship', '', /in use: see owner on line 6/],
    ['ore', 'my ore', /one word/],
    ['ship', 'ore-1', /would change what to on line 8/],
  ])('%s to "%s" is refused', async (old, name, message) => {
    await expect(after(uses('ship'), (edit, get) => rename(edit, get(old), name))).rejects.toThrow(
      message,
    );
  });

  test("reaches included files, lists, speakers and a game's own tags", async () => {
    const Own = defineComponent({
      tag: 'RenameTest',
      doc: '',
      fields: { of: reference({ of: 'Entity', doc: '' }) },
    });
    const main = (gate, who) =>
      level(`<Include file="part.xml"/><Entity name="b"><RenameTest of="${gate}"/></Entity>
        <Mission><Message speaker="${who}" text="a"/><Route gates="${gate} b  ${gate}"/></Mission>`);
    const part = (gate, who) =>
      level(`<Entity name="${gate}"/><Speaker name="${who}" portrait="a.png"/>`);
    const session = await openText(main('a', 'Al'), { 'part.xml': part('a', 'Al') }, [Own]);
    session.change('Rename', (edit) => {
      rename(edit, find(session, 'a'), 'start');
      rename(edit, find(session, 'Al'), 'Bo');
    });
    expect(session.text.files.map(({ text }) => text)).toEqual([
      main('start', 'Bo'),
      part('start', 'Bo'),
    ]);
  });
});

test('deleting takes whole lines, leaves comments, and takes names out of lists', async () => {
  const text = await after(
    `  <Entity name="a"/>\n  <Entity name="b"/> <!-- b -->\n  <Entity name="c"/>\n  <Entity name="d"/>
  <Mission><Route gates="a b c d" rivals="d"/></Mission>`,
    (edit, get) => deleteElements(edit, ['a', 'b', 'd'].map(get)),
  );
  expect(text).toBe('   <!-- b -->\n  <Entity name="c"/>\n  <Mission><Route gates="c"/></Mission>');
});

test('copies get new names, and those that spoke of each other still do', async () => {
  const pair = (name, a, b) => `  <Group name="${name}">
    <PhysicsEntity name="${a}" physicsModel="m"/><PhysicsEntity name="${b}" physicsModel="m"/>
    <Joint a="${a}" b="${b}"/>
  </Group>`;
  const model = '  <PhysicsModel name="m"/>\n';
  expect(
    await after(model + pair('pair', 'g8', 'g9'), (edit, get) => duplicate(edit, [get('pair')])),
  ).toBe(`${model}${pair('pair', 'g8', 'g9')}\n${pair('pair2', 'g10', 'g11')}`);
});

describe('nesting', () => {
  const FLAT = `  <Entity name="ship" position="10 0 0" rotation="0 90 0" scale="2"/>
  <Entity name="lamp"
          position="10 0 -8"/> <!-- red -->`;

  test('keeps the pose in the world, and the comment on the line', async () => {
    expect(
      await after(FLAT, (edit, get) => moveElements(edit, [get('lamp')], { parent: get('ship') })),
    ).toBe(`  <Entity name="ship" position="10 0 0" rotation="0 90 0" scale="2">
    <Entity name="lamp"
            position="4 0 0"
            rotation="0 -90 0"
            scale="0.5"/> <!-- red -->
  </Entity>`);
  });

  test('a group and its removal give back the text', async () => {
    expect(
      await after(FLAT, (edit, get) => ungroup(edit, group(edit, ['lamp', 'ship'].map(get)))),
    ).toBe(FLAT);
  });

  test('reorders', async () => {
    const swap = (edit, get) =>
      moveElements(edit, [get('b')], { parent: get('level'), before: get('a') });
    expect(await after(' <Entity name="a"/>\n <Entity name="b"/>', swap)).toBe(
      ' <Entity name="b"/>\n <Entity name="a"/>',
    );
  });

  test('refuses to put an element in itself', async () => {
    const inItself = (edit, get) => moveElements(edit, [get('Group')], { parent: get('inner') });
    await expect(after('<Group><Group name="inner"/></Group>', inItself)).rejects.toThrow(
      /inside itself/,
    );
  });
});

test('a model is declared with a collider, and placed', async () => {
  const session = await openText('<level/>');
  session.change('Add', (edit) => gestures.addModel(edit, 'gate.glb', [1, 2, 3]));
  session.change('Add', (edit) => gestures.addModel(edit, 'gate.glb', [100, 0, 0]));
  await session.settled();
  expect(session.text.main.text).toBe(`<level>
  <Mesh name="gate" file="gate.glb"/>
  <PhysicsModel name="gate" type="static">
    <TriangleMesh mesh="gate"/>
  </PhysicsModel>
  <PhysicsEntity name="gate1" mesh="gate" physicsModel="gate" position="1 2 3"/>
  <PhysicsEntity name="gate2" mesh="gate" physicsModel="gate" position="100 0 0"/>
</level>`);
  const world = createWorld(session.loaded.level);
  expect([...positionOf(world, world.find('gate1'))]).toEqual([1, 2, 3]);
});

test('every tag can be added, and comes with each attribute that it needs', async () => {
  const session = await openText(
    level(`<Mesh name="m" primitive="box"/><PhysicsModel name="m"/><Prefab name="p"/><Variable name="v" value="0"/>
      <Entity name="e"/><Sound name="s" like="gate"/>
      <MotorController name="a"/><TargetController name="b" maxForce="1" maxTorque="1"/>
      <Mission><If test="true"/><Menu/></Mission>`),
  );
  const { elements, grammar } = session.text;
  session.change('Add', (edit) => {
    for (const { tag, parents } of grammar.rules.slice(1)) {
      const parent = elements.find((each) => parents.has(each.rule));
      if (hasRoom(parent, tag))
        addElement(edit, parent.parent ? { parent } : slotFor(edit.text, tag), { tag });
    }
  });
  await session.settled();
  expect(new Set(session.text.elements.map(({ rule }) => rule)).size).toBe(grammar.rules.length);
  expect(
    session.diagnostics.filter(({ message }) => /needs the attribute \w{2,}$/.test(message)),
  ).toEqual([]);
});

test('an element that is not closed is not deleted with all that follows it', async () => {
  const half = '<Group><Entity name="a"\n<Entity name="b"/></Group>';
  await expect(after(half, (edit, get) => deleteElements(edit, [get('a')]))).rejects.toThrow(
    'First close the <Entity> on line 2.',
  );
});
