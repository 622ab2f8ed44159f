/** Files as people save them, files that are not XML, includes and limits. */
import { describe, expect, test } from 'vitest';
import { positionOf } from '../../src/components/body';
import { RigidBody } from '../../src/components/rigid-body';
import { readTitle } from '../../src/level/title';
import { expectErrors, level, load, worldOf } from './support';

const CLEAN = `<?xml version="1.0" encoding="UTF-8"?>
<level name="Űrhajó">
  <PhysicsEntity name="Pilóta" physicsModel="ship" position="1.5 2 -3"/>
  <PhysicsModel name="ship" mass="2.5"/>
</level>
`;
const utf16 = (text) => Buffer.from(text, 'utf16le');

test.each([
  ['plain', CLEAN],
  ['with Windows line ends and a mark', `\ufeff${CLEAN.replaceAll('\n', '\r\n')}`],
  ['with old Mac line ends', CLEAN.replaceAll('\n', '\r')],
  ['as UTF-16', utf16(`\ufeff${CLEAN}`)],
  ['as big-endian UTF-16', utf16(`\ufeff${CLEAN}`).swap16()],
  [
    'in other letter case',
    CLEAN.replaceAll('level', 'Level').replace('PhysicsModel n', 'physicsmodel N'),
  ],
  ['with single quotes and padding', CLEAN.replace('mass="2.5"', "mass = ' 2.5 ' ")],
  ['with comments', CLEAN.replace('<PhysicsModel', "<!-- it's <old/> --><?hint x?><PhysicsModel")],
  ['with end tags', CLEAN.replace('"2.5"/>', '"2.5">\n</PhysicsModel >')],
  ['with a character reference', CLEAN.replace('Pilóta', 'Pil&#243;ta')],
  ['with a plain DOCTYPE', CLEAN.replace('<level', '<!DOCTYPE level>\n<level')],
  [
    'with a schema',
    CLEAN.replace('<level', '<level xmlns:xsi="x" xsi:noNamespaceSchemaLocation="y"'),
  ],
])('reads a level saved %s', async (_, content) => {
  const world = await worldOf(content);
  expect(positionOf(world, world.find('Pilóta'))).toEqual([1.5, 2, -3]);
  expect(world.get(world.find('Pilóta'), RigidBody).mass).toBe(2.5);
  expect(readTitle(Buffer.from(content)).name).toBe('Űrhajó');
});

test.each(['007', 'constructor', '__proto__', 'true', 'a > b/>'])(
  '%s is just a name',
  async (name) => {
    const world = await worldOf(
      level(`<PhysicsModel name="${name}"/><PhysicsEntity name="${name}" physicsModel="${name}"/>`),
    );
    expect([...world.entities.named.keys()]).toEqual([name]);
  },
);

test.each([
  ['an empty file', ' \n', 1, /empty/],
  ['a legacy code page', Buffer.from(level('<Entity name="ó"/>'), 'latin1'), 2, /save.*UTF-8/],
  ['UTF-16 with no mark', utf16(level('')), 1, /save.*UTF-8/],
  [
    'an unclosed element',
    level('<Group>\n<Entity>\n</Group>'),
    4,
    /end tag for the <Entity> on line 3/,
  ],
  ['an unquoted value', level('<!-- 🚀🚀🚀🚀🚀🚀🚀🚀🚀🚀🚀🚀🚀🚀 -->\n<Mesh a=5/>'), 3, /quotes/],
  ['a repeated attribute', level('<Entity name="a"\nname=\n"b"/>'), 3, /name is given twice/],
  ['a bare ampersand', level('<Entity name="R & D"/>'), 2, /&amp;/],
  ['a second root', '<level/>\n<level/>', 2, /one <level>/],
  ['another root', '<scene/>', 1, /<level>/],
  ['a newer format', level('<Wormhole/>', 'format="2"'), 1, /format 2 is newer/],
  ['declared entities', '<!DOCTYPE level [<!ENTITY a "b">]>\n<level name="&a;"/>', 1, /DOCTYPE/],
  ['stray text', level('<Group/>\n  oops <Group/>'), 3, /stray text "oops"/],
  ['text in an element', level('<Entity>1 2 3</Entity>'), 2, /stray text "1 2 3"/],
  ['a CDATA section', level('<![CDATA[x]]>'), 2, /stray text/],
  ['a tag named like a built-in', level('<constructor/>'), 2, /unknown element/],
  ['an attribute named like one', level('<Entity __proto__="x"/>'), 2, /no attribute/],
])('refuses %s', (_, content, line, pattern) => expectErrors(content, [[line, pattern]]));

describe('includes', () => {
  test('resolve beside the including file, once each, in their own handedness', async () => {
    const files = {
      'kit/all.xml': level('<Include file="left.xml"/>'),
      'kit/left.xml': level('<Entity name="left" position="0 0 1"/>', 'handedness="left"'),
    };
    const world = await worldOf(
      level(`<Include file="kit/all.xml"/><Include file="./kit\\left.xml"/>
        <Entity name="right" position="0 0 1"/>`),
      { files },
    );
    expect(positionOf(world, world.find('left'))).toEqual([0, 0, -1]);
    expect(positionOf(world, world.find('right'))).toEqual([0, 0, 1]);
  });

  test('have their errors placed in them', async () => {
    const files = { 'kit.xml': level('\n\n<Entity scale="0"/>') };
    const { diagnostics } = await load(level('<Include file="kit.xml"/>'), { files });
    expect(diagnostics).toMatchObject([{ file: 'levels/kit.xml', line: 4, column: 9 }]);
  });

  test('may not make a cycle', () =>
    expectErrors(level('<Include file="kit.xml"/>'), [[3, /test\.xml.*cycle/]], {
      files: { 'kit.xml': level('\n<Include file="test.xml"/>') },
    }));

  test('that are missing are one error, whatever they would have declared', () =>
    expectErrors(level('<Include file="gone.xml"/>\n<PhysicsEntity physicsModel="m"/>'), [
      [2, /gone\.xml/],
    ]));
});

describe('limits', () => {
  const nested = (depth) => level('<Group>'.repeat(depth - 1) + '</Group>'.repeat(depth - 1));
  const chain = (length, link) =>
    Array.from({ length }, (_, index) => link(`p${index + 1}`, `p${index}`));

  test('elements nest 64 deep, and no deeper', async () => {
    expect((await load(nested(64))).diagnostics).toEqual([]);
    await expectErrors(nested(65), [[2, /limit of 64/]]);
    await expectErrors(nested(50_000), [[2, /limit of 64/]]);
  });

  test('so do prefabs, in whichever order they stand', async () => {
    const links = chain(5000, (name, base) => `<Prefab name="${name}" prefab="${base}"/>`);
    for (const order of [links, links.toReversed()]) {
      await expectErrors(level(`<Prefab name="p0"/>${order.join('')}`), [[2, /limit of 64/]]);
    }
  });

  test('16 MB counts over all includes', () => {
    const padding = `<!--${' '.repeat(9e6)}-->`;
    return expectErrors(level(`<Include file="kit.xml"/>${padding}`), [[2, /16 MB/]], {
      files: { 'kit.xml': level(padding) },
    });
  });

  test('so do elements', () =>
    expectErrors(level('<Include file="kit.xml"/><Group/>'), [[2, /limit of 400,000 elements/]], {
      files: { 'kit.xml': level('<Group/>'.repeat(399_997)) },
    }));

  test('entities count over scatters, and through nested prefabs', async () => {
    const scatter = '<Scatter count="1000001"><Entity/></Scatter>';
    await expectErrors(level(`${scatter}\n${scatter}`), [[3, /2,000,000/]]);

    const tenfold = (name, base) =>
      `<Prefab name="${name}">${`<Entity prefab="${base}"/>`.repeat(10)}</Prefab>`;
    const prefabs = `<Prefab name="p0"/>${chain(12, tenfold).join('')}`;
    await expectErrors(level(`${prefabs}\n<Entity prefab="p12"/>`), [[3, /2,000,000/]]);
    await expectErrors(level(prefabs), [[2, /2,000,000/]]);

    const small = `<Prefab name="p0"/>${chain(4, tenfold).join('')}`;
    const spawn = '<Mission><Spawn prefab="p4" count="200"/></Mission>';
    await expectErrors(level(`${small}\n${spawn}`), [[3, /2,000,000/]]);
  });

  test('a body nested in a dynamic one counts as four entities', () => {
    const pair =
      '<PhysicsEntity physicsModel="m"><PhysicsEntity physicsModel="m"/></PhysicsEntity>';
    const text = level(`<PhysicsModel name="m"/><Scatter count="400001">${pair}</Scatter>`);
    return expectErrors(text, [[2, /2,000,000.*counts as 4/]]);
  });

  test.each([
    '<Entity position.x="9e11">\n<Entity position.x="9e11"/></Entity>',
    '\n<Scatter count="1" shape="box" size="1e12 1 1" position.x="9e11"><Entity/></Scatter>',
  ])('coordinates count for children and scattered copies: %j', (body) =>
    expectErrors(level(body), [[3, /1e12/]]),
  );

  test('coordinates count after groups have moved them', () =>
    expectErrors(level('<Group position.x="9e11">\n<Entity position.x="9e11"/></Group>'), [
      [3, /1e12/],
    ]));

  test('a mistake repeated without end is not reported without end', async () => {
    const { diagnostics } = await load(level('<Junk/>\n'.repeat(20_000)));
    expect(diagnostics).toHaveLength(1001);
    expect(diagnostics.at(-1).message).toMatch(/stops here/);
  });
});
