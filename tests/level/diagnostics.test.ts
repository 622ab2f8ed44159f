import { describe, expect, test } from 'vitest';
import { defineElement, name, number } from '../../src/ecs';
import { formatDiagnostic } from '../../src/level/diagnostic';
import { expectErrors, expectWarnings, level, load, worldOf } from './support';

test('every mistake is reported in one pass, from the top down', () =>
  expectErrors(
    level(`<PhysicsModel name="ship" angularDarg="5"/>
      <PhysicsModle name="rock"/>
      <PhysicsModel name="ship"/>
      <TargetController name="t" maxForce="1" maxTorque="1"><Target mark="plyer"/></TargetController>
      <PhysicsEntity name="player" physicsModel="ship"
          controller="t kyes"/>
      <Motor key="W"/>
      <Mesh name="m" file="nowhere.glb"/>
      <Mesh name="text" file="space.xml"/>
      <MotorController name="keys"><Motor/></MotorController>`),
    [
      [2, /no attribute "angularDarg"; did you mean "angularDrag"/],
      [3, /"PhysicsModle"; did you mean "PhysicsModel"/],
      [4, /"ship" is already taken, on line 2/],
      [5, /no Entity is named "plyer"; did you mean "player"/],
      [7, /no controller is named "kyes"; did you mean "keys"/],
      [8, /it belongs in <MotorController>/],
      [9, /nowhere\.glb/],
      [10, /space\.xml.*not a glTF/],
      [11, /needs the attribute key/],
    ],
  ));

test('a message shows the line, with a caret under the attribute', async () => {
  const { diagnostics } = await load(level('\t<Entity\tname="a" scale="-1"/>'));
  expect(diagnostics.map(formatDiagnostic)).toEqual([
    [
      'levels/test.xml:2:19: error: scale: expected a number above 0, not "-1"',
      '  <Entity name="a" scale="-1"/>',
      '                   ^',
    ].join('\n'),
  ]);
});

describe('one mistake gives one message', () => {
  const uses = '<PhysicsEntity physicsModel="m"/><PhysicsEntity physicsModel="m"/>';
  test.each([
    `<PhysicsModle name="m"><Sphere/></PhysicsModle>${uses}`,
    `<PhysicsModel nmae="m"/>${uses}`,
    `<PhysicsModel/>${uses}`,
    `<PhysicsModel name=""/>${uses}`,
    `<PhysicsModel name="m" mass="x"/>${uses}`,
    `<Group><PhysicsModel name="m"/></Group>${uses}`,
    `<PhysicsModel name="m" type="statc"><Plane/></PhysicsModel>${uses}`,
    `<Mesh name="a" file="gone.glb"/><PhysicsModel name="m"><Hull mesh="a"/></PhysicsModel>${uses}`,
    '<PhysicsModel name="m"/><PhysicsEntity physicsModle="m"/>',
    '<Prefab name="p" physicsModle="m"/><PhysicsModel name="m"/><PhysicsEntity prefab="p"/>',
    '<Prefab name="p" physicsModel="m"/><PhysicsModel name="m"/><PhysicsEntity prefb="p"/>',
    '<PhysicsEntity prefab="gone"><Gravity actionRadius="5"/></PhysicsEntity>',
    '<Scatter count="1"><Entiti/></Scatter>',
    '<Grop><Entity name="a"/></Grop><Camera owner="a"/>',
    '<Prefab name="p"><Entity name="a"/></Prefab><Scatter count="1"><Entity prefab="p"/></Scatter>',
  ])('%s', (body) => expectErrors(level(body), [[2, /./]]));
});

test.each([
  ['<Mesh name="m"/>', /either a file or a primitive/],
  ['<Mesh name="m" primitive="box" radius="2"/>', /radius has no effect.*takes size/],
  ['<Mesh name="m" primitive="box" texture="space.xml"/>', /not a PNG/],
  ['<Mesh name="m" primitive="box"/><PhysicsEntity physicsModel="m"/>', /only a Mesh/],
  ['<PhysicsModel name="m" mass="1" density="2"/>', /mass or density/],
  ['<PhysicsModel name="m" inertia.x="1"/>', /all three/],
  ['<PhysicsModel name="m"><Plane/></PhysicsModel>', /not for dynamic/],
  ['<PhysicsModel name="m" layers="ships" collidesWith="shps"/>', /did you mean "ships"/],
  ['<MotorController name="my keys"/>', /has a space/],
  ['<Entity><Gravity strength="1"/><Gravity strength="2"/></Entity>', /takes one <Gravity>/],
  ['<Entity physicsModel="m"/>', /goes on <PhysicsEntity>/],
  ['<Mesh name="m" primitive="sphere" radius="1e9" scale="1e9"/>', /limit of 1e12/],
  ['<PhysicsModel name="m"/><PhysicsEntity physicsModel="m" scale="1e13"/>', /limit of 1e12/],
  ['<Prefab name="a"/><Prefab prefab="a"/>', /needs the attribute name/],
  ['<Entity><Sphere/></Entity>', /belongs in <PhysicsModel>/],
  ['<Prefab name="a"><Entity prefab="b"/></Prefab><Prefab name="b" prefab="a"/>', /cycle/],
  ['<Prefab name="a"><Entity name="gun"/></Prefab>', /cannot share a name/],
  [
    '<PhysicsModel name="m"/><PhysicsEntity name="a" physicsModel="m"/><Entity name="b"/><Joint a="a" b="b"/>',
    /"b" must be a <PhysicsEntity>/,
  ],
])('refuses %s', (body, pattern) => expectErrors(level(body), [[2, pattern]]));

describe("a user's own elements", () => {
  const doc = 'For the test.';
  const Wave = defineElement({ tag: 'Wave', doc, holds: ['step'], once: true });
  const Arrival = defineElement({
    tag: 'Arrival',
    doc,
    family: 'step',
    fields: { name: name({ of: 'Entity', doc }), at: number({ default: 0, doc }) },
    check: ({ values }, complain) => values.at === 13 && complain('unlucky', 'at'),
  });
  const options = { extra: [Wave, Arrival] };

  test('nest by family, and declare names that others can use', async () => {
    const xml = level('<Camera owner="late"/><Wave><Arrival name="late" at="3"/></Wave>');
    const [wave] = (await worldOf(xml, options)).elements(Wave);
    expect(wave.children.map(({ values }) => values)).toEqual([{ name: 'late', at: 3 }]);
  });

  test('are checked like any other', () =>
    expectErrors(
      level('<Wave><Arrival name="a"\nat="13"/></Wave>\n<Wave/>\n<Arrival/>'),
      [
        [3, /unlucky/],
        [4, /takes one <Wave>/],
        [5, /belongs in <Wave>/],
      ],
      options,
    ));
});

describe('warnings', () => {
  const motors = (rows) =>
    level(
      `<MotorController name="c">${rows}</MotorController><PhysicsModel name="m"/><PhysicsEntity physicsModel="m" controller="c"/>`,
    );

  test('a declaration that nobody uses, unless it is in an included file', () =>
    expectWarnings(
      level('<Include file="kit.xml"/>\n<PhysicsModel name="m"/>'),
      [[3, /"m".*never/]],
      {
        files: { 'kit.xml': level('<PhysicsModel name="spare"/>') },
      },
    ));

  test('an action bound only to the numpad or to Ctrl', async () => {
    const numpad = '<Motor key="5" codeType="numpad" force.x="1"/>';
    await expectWarnings(motors(`${numpad}<Motor key="S" force.x="-1"/>`), [[2, /numpad/]]);
    await expectWarnings(motors('<Motor key="Control PadA"/>'), [[2, /Ctrl/]]);
    await expectWarnings(motors(`${numpad}<Motor key="W" force="1 0 0" label="Go"/>`), []);
  });

  const pair = (shape, second, { model = '', rest = '' } = {}) =>
    level(`<Mesh name="cube" primitive="box" size="2 2 2"/><Entity mesh="cube"/>
      <PhysicsModel name="m" ${model}>${shape}</PhysicsModel><PhysicsEntity name="a" physicsModel="m"/>
      <PhysicsEntity name="b" physicsModel="m" ${second}/>${rest}`);

  test.each(['<Sphere/>', '<Box size="2 2 2"/>', '<Capsule axis="y"/>', '<Hull mesh="cube"/>'])(
    'bodies of %s that start inside each other, but not those that touch',
    async (shape) => {
      await expectWarnings(pair(shape, 'position="1.8 0.3 0.2"'), [[4, /"b" starts inside "a"/]]);
      await expectWarnings(pair(shape, 'position.x="2"'), []);
    },
  );

  test.each([
    { model: 'type="static"' },
    { model: 'response="sensor"' },
    { model: 'layers="ghosts" collidesWith="default"' },
    { rest: '<Joint a="a" b="b"/>' },
  ])('but not bodies that cannot push each other: %o', (why) =>
    expectWarnings(pair('', '', why), []),
  );

  test('a body under a plane', () =>
    expectWarnings(
      level(`<PhysicsModel name="m"/><PhysicsEntity physicsModel="m" position="900 -5 0"/>
        <PhysicsModel name="floor" type="static"><Plane/></PhysicsModel><PhysicsEntity physicsModel="floor"/>`),
      [[2, /this body starts inside the body on line 3/]],
    ));

  test("a target inside a solid, but not one at the ship's own start", () =>
    expectWarnings(
      level(`<TargetController name="t" maxForce="1" maxTorque="1"><Target/><Target position.x="440"/>
        <Target position.x="460"/></TargetController>
        <PhysicsModel name="ship"/><PhysicsEntity physicsModel="ship" controller="t"/>
        <PhysicsModel name="moon" type="static"/>
        <PhysicsEntity name="moon" physicsModel="moon" position.x="500" scale="50"/>`),
      [[3, /inside "moon"/]],
    ));

  test('a static body with a velocity', () =>
    expectWarnings(
      level(
        '<PhysicsModel name="m" type="static"/>\n<PhysicsEntity physicsModel="m" velocity.x="1"/>',
      ),
      [[3, /kinematic/]],
    ));
});

test('mistakes in what the parts add up to are reported with the rest', () =>
  expectErrors(
    level(`<Entty/>
      <PhysicsModel name="m"/><PhysicsEntity name="body" physicsModel="m"/><Entity name="ghost"/>
      <Joint a="body" b="ghost"/>
      <Scatter count="1" orbit="ghost"><Entity/></Scatter>
      <Scatter count="900" radius="2"><PhysicsEntity physicsModel="m"/></Scatter>`),
    [
      [2, /Entty/],
      [4, /"ghost" must be a <PhysicsEntity>/],
      [5, /"ghost" must have <Gravity>/],
      [6, /do not fit/],
    ],
  ));

test('so is the count of entities', () =>
  expectErrors(level('<Entty/>\n<Scatter count="2000001"><Entity/></Scatter>'), [
    [2, /Entty/],
    [3, /2,000,000/],
  ]));

test.each([
  ['mass="1"', 'mass="heavy"'],
  ['strength="9"', 'strenth="9"'],
  ['name="star" physicsModel', 'name="star" physicsModle'],
  ['<PhysicsEntity name="moon"', '<PhysicsEntiy name="moon"'],
])('an entity with a mistake is not blamed again where it is named: %s as %s', (right, wrong) => {
  const good = `<PhysicsModel name="m" mass="1"/><PhysicsEntity name="moon" physicsModel="m" position.x="9"/><PhysicsEntity name="star" physicsModel="m"><Gravity strength="9"/></PhysicsEntity>
    <Joint a="star" b="moon"/><Scatter count="1" orbit="star"><Entity/></Scatter>`;
  return expectErrors(level(good.replace(right, wrong)), [[2, /./]]);
});

test("an attribute of a tag's nearest kin says which that is", () =>
  expectErrors(level('<Entity velocity="1 0 0"/>'), [[2, /goes on <PhysicsEntity>$/]]));

test.each(['<Inclde file="kit.xml"/>', '<Group><Include file="kit.xml"/></Group>'])(
  'the names that %s would have brought are not called unknown',
  (include) =>
    expectErrors(level(`${include}\n<Entity mesh="rock"/>`), [[2, /Include/]], {
      files: { 'kit.xml': level('<Mesh name="rock" primitive="box"/>') },
    }),
);

test('a slip in a declared name is one mistake, and a slip in each use is one each', async () => {
  const uses = '\n<Entity mesh="rock"/>'.repeat(2);
  const mesh = '<Mesh name="rokc" primitive="box"/>';
  await expectErrors(level(mesh + uses), [[3, /"rokc"/]]);
  await expectErrors(level(`${mesh}<Entity mesh="rokc"/>${uses}`), [
    [3, /"rokc"/],
    [4, /"rokc"/],
  ]);
});

const OWN_TAG_HINT =
  'A tag of your own must be exported from a file in src/controllers/ or src/components/, ' +
  'or belong to a feature that src/game.ts lists';

test.each([
  ['<Entity><OreDeposit/></Entity>', `unknown element "OreDeposit". ${OWN_TAG_HINT}`],
  [
    '<GrabController name="grab"/>',
    `unknown element "GrabController"; did you mean "GuardController"? ${OWN_TAG_HINT}`,
  ],
  ['<PhysicsModle name="m"/>', 'unknown element "PhysicsModle"; did you mean "PhysicsModel"?'],
])("an unknown tag that may be the user's own says how to declare it: %s", async (body, message) =>
  expect((await load(level(body))).diagnostics).toMatchObject([{ line: 2, message }]),
);
