import { describe, expect, test } from 'vitest';
import { defineAction, reference } from '../../src';
import { contains } from '../../src/level/build/enclosure';
import { mergeGeometries } from '../../src/meshes/geometry';
import { boxGeometry } from '../../src/meshes/primitives';
import { expectWarnings, level, loadGood } from './support';

const BALL = '<PhysicsModel name="ball"/><Prefab name="pod" physicsModel="ball"/>';
const mission = (steps) => `<Mission>${steps}<Elapsed seconds="1"/></Mission>`;
const meshBody = (mesh) =>
  `<Mesh name="m" ${mesh}/><PhysicsModel name="m" type="static"><TriangleMesh mesh="m"/></PhysicsModel>` +
  '<PhysicsEntity name="rock" physicsModel="m" position="800 0 0" scale="2"/>';
const block = (attributes = '', inside = '', model = 'type="static"') =>
  `<PhysicsModel name="m" ${model}><Box size="50 50 50"/></PhysicsModel>` +
  `<PhysicsEntity name="rock" physicsModel="m" position="800 0 0" ${attributes}>${inside}</PhysicsEntity>`;

describe('inside a solid', () => {
  const all = (position) =>
    `\n<PhysicsEntity prefab="pod" position="${position}" velocity="0 1 0"/>` +
    `\n${mission(`<Spawn prefab="pod" position="${position}"/>`)}`;

  test.each(['sphere', 'box', 'capsule', 'cylinder', 'cone', 'asteroid'])('a closed %s', (kind) =>
    expectWarnings(level(BALL + meshBody(`primitive="${kind}" scale="50"`) + all('805 3 0')), [
      [3, /starts inside "rock"/],
      [4, /"pod" is spawned inside "rock"/],
    ]),
  );

  test.each([
    ['the hole of a torus', 'primitive="torus" scale="50"'],
    ["a gate's ring", 'file="gate.glb"'],
  ])('%s is not inside it', (_, mesh) =>
    expectWarnings(level(BALL + meshBody(mesh) + all('800 0 0')), []),
  );

  test('only closed surfaces that face outwards have an inside', () => {
    const box = boxGeometry([4, 4, 4]);
    const lidless = { ...box, indices: box.indices.slice(6) };
    const small = boxGeometry([2, 2, 2]);
    const room = { ...small, indices: small.indices.toReversed() };
    const sheet = { ...small, indices: small.indices.slice(0, 6) };
    const meshes = [
      box,
      lidless,
      room,
      mergeGeometries([box, room]),
      mergeGeometries([box, sheet]),
    ];
    expect(meshes.map((mesh) => contains(mesh, [0, 0, 0]))).toEqual([
      true,
      false,
      false,
      false,
      true,
    ]);
    expect(contains(mergeGeometries([box, room]), [1.5, 0, 0])).toBe(true);
  });

  test.each([
    [block(), 'position="825.5 0 0"', /spawned inside "rock"/],
    [block(), 'position="840 0 40" count="3"', /copy 3 of "pod"/],
    [block('velocity="9 0 0"', '', ''), 'mark="rock" position="5 0 0"', /inside "rock"/],
    [block(), 'position="826 0 0"'],
    [block(), 'mark="rock" position="800 0 0"'],
    [block('velocity="9 0 0"', '', ''), 'position="800 0 0"'],
    [block('', '', 'response="sensor"'), 'position="800 0 0"'],
    [block('', '', 'layers="own" collidesWith="own"'), 'position="800 0 0"'],
  ])('a Spawn by a block, case %#', (solid, attributes, message) =>
    expectWarnings(
      level(`${BALL}${solid}\n${mission(`<Spawn prefab="pod" ${attributes}/>`)}`),
      message ? [[3, message]] : [],
    ),
  );

  test('a part of a dynamic body counts as that does', () => {
    const part = '<PhysicsEntity name="wing" prefab="pod" position="790 0 0"/>';
    const text = level(`${BALL}${block()}\n<PhysicsEntity prefab="pod">${part}</PhysicsEntity>`);
    return expectWarnings(text, [[3, /"wing" starts inside "rock"/]]);
  });

  test('a Spawn may take the place of what has been destroyed', () => {
    const steps = '<Destroyed entity="rock"/><Spawn prefab="pod" position="800 0 0"/>';
    return expectWarnings(level(BALL + block('', '<Health/>') + mission(steps)), []);
  });
});

describe('a Destroyed goal', () => {
  const PAIR = '<Group name="g"><Entity><Health/></Entity><Entity/></Group>';
  const SPAWNED = '<Prefab name="p"/>';

  test.each([
    ['<Entity name="a"/>', '<Destroyed entity="a"/>', /entity: "a" has no <Health>/],
    ['<Entity><Entity name="a"/></Entity>', '<Destroyed entity="a"/>', /"a" has no/],
    [PAIR, '<Destroyed group="g"/>', /group: a member of "g" has no/],
    [PAIR, '<Destroyed group="g" count="2"/>', /"g" has no/],
    [
      '<Group name="g"><Scatter count="3"><Entity/></Scatter></Group>',
      '<Destroyed group="g"/>',
      /"g"/,
    ],
    [SPAWNED, '<Spawn prefab="p" name="a"/><Destroyed entity="a"/>', /"a" has no/],
    [SPAWNED, '<Spawn prefab="p" group="g" count="2"/><Destroyed group="g"/>', /"g" has no/],
    [PAIR, '<Destroyed group="g" count="1"/>'],
    ['<Entity name="a"><Lifetime seconds="1"/></Entity>', '<Destroyed entity="a"/>'],
    ['<Entity><Health/><Entity name="a"/></Entity>', '<Destroyed entity="a"/>'],
    [block('', '', 'response="explode"'), '<Destroyed entity="rock"/>'],
    ['<Prefab name="p"><Health/></Prefab>', '<Spawn prefab="p" name="a"/><Destroyed entity="a"/>'],
  ])('among %s, in %s', (entities, steps, message) =>
    expectWarnings(level(`${entities}\n${mission(steps)}`), message ? [[3, message]] : []),
  );
});

test("a game's own declaration warns at the attribute that it names", () => {
  const Drop = defineAction({
    tag: 'Drop',
    doc: 'Drops a crate.',
    fields: { prefab: reference({ of: 'Prefab', doc: 'The crate.' }) },
    lint({ values }, warn, { prefabs, solidAround }) {
      const solid = solidAround(prefabs.get(values.prefab), { position: [800, 0, 0] });
      if (solid) warn(`it lands in ${solid.label}`, 'prefab');
    },
    perform() {},
  });
  const text = level(BALL + block() + mission('<Drop\nprefab="pod"/>'));
  return expectWarnings(text, [[3, /it lands in "rock"/]], { extra: [Drop] });
});

describe('inertia', () => {
  const spinner = (inertia) =>
    level(`<PhysicsModel name="m" inertia="${inertia}"/><PhysicsEntity physicsModel="m"/>`);

  test.each([
    ['1 2 30', [1, 2, 3]],
    ['9 1 1', [2, 1, 1]],
  ])('%s, which no body has, is lowered with a warning', async (inertia, possible) => {
    await expectWarnings(spinner(inertia), [[2, `"${possible.join(' ')}" is used`]]);
    expect((await loadGood(spinner(inertia))).models[0].unitInertia).toEqual(possible);
  });

  test("a flat plate's passes, though rounded", () =>
    expectWarnings(spinner('0.083 0.167 0.083'), []));
});
