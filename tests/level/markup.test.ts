import fc from 'fast-check';
import { expect, test } from 'vitest';
import { expectErrors, level, load, loadGood } from './support';

const PIECES = [
  ...`" ' > < /> ]> ]]> [ ] ? & -- 🚀 <? ?> <!-- --> <![CDATA[ <!DOCTYPE <!ENTITY`.split(' '),
  ' ',
  '\n',
  '<a>',
  '</level>',
  '<Entity name="ghost"/>',
];
const junk = fc.array(fc.constantFrom(...PIECES), { maxLength: 8 }).map((all) => all.join(''));

const instruction = fc
  .tuple(fc.constantFrom('a', 'xml-stylesheet', 'editor'), junk)
  .filter(([, text]) => !text.includes('?>'))
  .map(([target, text]) => `<?${target}${text && ' '}${text}?>`);
const comment = junk.filter((text) => !text.includes('--')).map((text) => `<!--${text}-->`);
const aside = fc.oneof(instruction, comment);
const literal = junk.filter((text) => !text.includes('"')).map((text) => `"${text}"`);
const doctype = fc
  .tuple(literal, aside, literal)
  .map(
    ([id, inner, other]) => `<!DOCTYPE level SYSTEM ${id} [${inner}<!NOTATION n SYSTEM ${other}>]>`,
  );

const documents = fc
  .tuple(fc.array(aside, { minLength: 6, maxLength: 6 }), fc.oneof(fc.constant(''), doctype))
  .map(
    ([[a, b, c, d, e, f], type]) =>
      (attribute) =>
        `${a}${type}${b}<level>${c}<Entity name="a">${d}</Entity>${e}<Entity name="b" ${attribute}/></level>${f}`,
  );

test('instructions, comments and a DOCTYPE mean nothing, and move no error', async () => {
  const property = fc.asyncProperty(documents, async (write) => {
    expect((await loadGood(write(''))).entities.map(({ name }) => name)).toEqual(['a', 'b']);

    for (const mistake of ['wrong="1"', 'name="c"']) {
      const text = write(mistake);
      const lines = text.slice(0, text.indexOf(mistake)).split('\n');
      const place = { line: lines.length, column: lines.at(-1).length + 1 };
      expect((await load(text)).diagnostics).toMatchObject([place]);
    }
  });
  await fc.assert(property, { seed: 1, numRuns: 100 });
});

test.each(['<?a "', "<!-- '", '<!ENTITY', '<a>'.repeat(70), '<Entity wrong="1"/>'])(
  'CDATA that holds %s is only stray text',
  (text) =>
    expectErrors(level(`<![CDATA[${text}]]>\n<Entty/>`), [
      [2, /stray text/],
      [3, /Entty/],
    ]),
);

test('stray text does not hide how deep elements are', () =>
  expectErrors(level('<Group>/>'.repeat(20_000)), [[2, /deeper than the limit/]]));

test.each([
  [level('<?note "never closed'), /unterminated processing instruction/],
  [`\n<!DOCTYPE level [<?a ' ?><!ENTITY a "b"><?a ' ?>]><level/>`, /may not declare entities/],
])('%j is an error at its line', (text, message) => expectErrors(text, [[2, message]]));
