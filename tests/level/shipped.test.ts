/** The levels, the generated files and the examples that come with the project. */
import { readdirSync, readFileSync } from 'node:fs';
import { defineComponent, defineController, defineList, number } from 'driftwing';
import { describe, expect, test } from 'vitest';
import { validateXML } from 'xmllint-wasm';
import { Grammar } from '../../src/level/read/grammar';
import { generateReference } from '../../src/level/schema/reference';
import { generateXsd } from '../../src/level/schema/xsd';
import { declarations } from '../../src/simulation/game-setup';
import { SOUNDS_IN_DOCS } from '../support/docs';
import { level, load, SHIPPED_LEVELS } from './support';

const read = (path) => readFileSync(path, 'utf8').replaceAll('\r\n', '\n');
const filesIn = (folder, ending) =>
  readdirSync(folder, { recursive: true })
    .filter((name) => name.endsWith(ending))
    .map((name) => `${folder}/${name}`);

test('the generated files are current; `driftwing schema` writes them', () => {
  expect(read('levels/level.xsd')).toBe(generateXsd(declarations));
  expect(read('docs/level-reference.md')).toBe(generateReference(declarations));
});

test("the reference and the schema list a user's tags, and link to no other file", () => {
  const fields = { yield: number({ default: 5, unit: 'kg', doc: 'For each load.' }) };
  const seams = defineList({ tag: 'OreSeam', doc: 'A place to dig.', fields });
  const own = [
    defineComponent({ tag: 'OreDeposit', doc: 'Can be dug.', fields }),
    defineController({ tag: 'DigController', doc: 'Digs.', lists: { seams }, update() {} }),
  ];
  const reference = generateReference([...declarations, ...own]);
  const xsd = generateXsd([...declarations, ...own]);
  for (const tag of ['OreDeposit', 'DigController', 'OreSeam']) {
    expect(reference).toContain(`### ${tag}\n`);
    expect(xsd).toContain(`<xs:element name="${tag}"`);
  }
  expect(reference).toContain('| `yield` | number in kg | 5 | For each load. |');
  expect(reference).not.toMatch(/\]\((?!#)/);
});

test('the reference lists a field that has no doc, as untyped code may leave it out', () => {
  const fields = { depth: number({ default: 2 }) };
  const own = defineComponent({ tag: 'Shaft', doc: 'Goes down.', fields });
  expect(generateReference([...declarations, own])).toContain('| `depth` | number | 2 |  |');
});

test.each(SHIPPED_LEVELS)('%s has no errors or warnings', async (path) => {
  expect((await load(read(path))).diagnostics).toEqual([]);
});

describe('the schema', () => {
  const validate = (xml) => validateXML({ xml, schema: [generateXsd(declarations)] });

  test('is named by every shipped file, and accepts it', async () => {
    const files = filesIn('levels', '.xml').map((path) => ({
      fileName: path.replace(/[\\/]/g, '-'),
      contents: read(path),
    }));
    const isLinked = ({ contents }) => /noNamespaceSchemaLocation="[./]*level\.xsd"/.test(contents);
    expect(files.filter((file) => !isLinked(file)).map(({ fileName }) => fileName)).toEqual([]);
    expect((await validate(files)).errors).toEqual([]);
  });

  test('accepts each spelling of a value, and finds each kind of mistake', async () => {
    const contents = level(`<Entity position="1,5 2 -3e2" rotation="1, 2,3" tint="#f03"> </Entity>
      <PhysicsEntity prefab="p" velocity.x=".5"><Gravity actionRadius="1"> </Gravity></PhysicsEntity>
      <Entity postion="1 2 3"/>
      <Entity position="1 2"/>
      <PhysicsModel name="m" type="solid"/>
      <PhysicsModel/>
      <Motor key="W"/>`);
    const { errors } = await validate([{ fileName: 'test.xml', contents }]);
    const lines = new Set(errors.flatMap(({ loc }) => loc?.lineNumber ?? []));
    expect([...lines]).toEqual([4, 5, 6, 7, 8]);
  });
});

describe('the XML examples in the docs', () => {
  const grammar = new Grammar(declarations);
  const topPages = readdirSync('.').filter((name) => name.endsWith('.md'));
  const examples = [...filesIn('docs', '.md'), ...topPages].flatMap((page) =>
    Array.from(read(page).matchAll(/^ *```xml\n([^]*?)^ *```/gm), ([, xml], index) => ({
      title: `${page}, example ${index + 1}`,
      page,
      xml,
    })),
  );

  /** Puts a fragment in the elements that its first tag needs round it. */
  function wrap(fragment) {
    const rule = grammar.find(/<(\w+)/.exec(fragment.replace(/<!--[^]*?-->/g, ''))[1]);
    if (rule === grammar.root) return fragment;
    const [parent = grammar.root] = rule?.parents ?? [];
    const name = parent.declaration.type === 'controller' ? ' name="example"' : '';
    return wrap(`<${parent.tag}${name}>${fragment}</${parent.tag}>`);
  }

  test.each(examples)('$title loads', async ({ page, xml }) => {
    const whole = wrap(xml);
    // A fragment leaves it to the reader to declare the names that it uses, and a page may declare
    // tags in its own code.
    const ownTags = Array.from(read(page).matchAll(/\btag: '(\w+)'/g), ([, tag]) => tag);
    const isExcused = ({ message }) =>
      (whole !== xml && / no \w+(?: or \w+)* is named /.test(message)) ||
      ownTags.includes(/(?:^unknown element|has the tag) "(\w+)"/.exec(message)?.[1]);
    const { diagnostics } = await load(whole, { files: SOUNDS_IN_DOCS });
    expect(diagnostics.filter((each) => each.severity === 'error' && !isExcused(each))).toEqual([]);
  });
});
