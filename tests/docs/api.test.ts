import { readdirSync, readFileSync } from 'node:fs';
import * as driftwing from 'driftwing';
import { dirname, join } from 'pathe';
import { format, resolveConfig } from 'prettier';
import { parseSync } from 'vite';
import { expect, test } from 'vitest';
import { ENTRY_POINTS, generateApiReference } from '../../tools/api-reference';
import { exportsOf, Source, trace } from '../../tools/exports';

const exportsBy = (specifier) => exportsOf(new Source(ENTRY_POINTS[specifier]));

test('docs/api.md is up to date; `npm run docs` writes it', async () => {
  const options = { ...(await resolveConfig('docs/api.md')), parser: 'markdown' };
  const page = await format(generateApiReference(driftwing), options);
  await expect(page).toMatchFileSnapshot('../../docs/api.md');
});

test.each(Object.keys(ENTRY_POINTS))('every export of %s has a doc comment', (specifier) => {
  const bare = exportsBy(specifier).filter(
    ({ source, statements }) => !source.docOf(statements[0]),
  );
  expect(bare.map(({ name, source }) => `${source.path}: ${name}`)).toEqual([]);
});

test('the reference misses none of the values that the module has', () => {
  expect(exportsBy('driftwing').map(({ name }) => name)).toEqual(
    expect.arrayContaining(Object.keys(driftwing)),
  );
});

test('our controllers and gameplay use only names that are public', () => {
  const identify = ({ name, source }) => `${name} of ${source.path}`;
  const simulation = new Set(exportsBy('driftwing').map(identify));
  const page = new Set([...simulation, ...exportsBy('driftwing/page').map(identify)]);
  const files = ['src/controllers', 'src/gameplay'].flatMap((folder) =>
    readdirSync(folder, { recursive: true })
      .filter((file) => file.endsWith('.ts'))
      .map((file) => join(folder, file)),
  );

  const used = files.flatMap((file) => {
    const ownFeature = file.match(/^src\/gameplay\/\w+\//)?.[0];
    const allowed = file.includes('/page/') ? page : simulation;
    return parseSync(file, readFileSync(file, 'utf8'))
      .module.staticImports.filter(({ moduleRequest: { value } }) => {
        const isOwn = ownFeature && `${join(dirname(file), value)}/`.startsWith(ownFeature);
        return value !== 'driftwing' && !isOwn;
      })
      .flatMap(({ moduleRequest, entries }) => {
        const from = new Source(file).follow(moduleRequest.value);
        return entries.map(({ importName: { name } }) => {
          const id = identify({ name, ...trace(from, name) });
          return { use: `${file} imports ${id}`, isPublic: allowed.has(id) };
        });
      });
  });
  expect(used.length).toBeGreaterThan(100);
  expect(used.filter(({ isPublic }) => !isPublic).map(({ use }) => use)).toEqual([]);
});
