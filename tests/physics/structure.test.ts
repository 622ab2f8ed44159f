import { readdirSync, readFileSync } from 'node:fs';
import { posix } from 'node:path';
import { expect, test } from 'vitest';

const ROOT = 'src/physics';

/** What each file imports, types included: paths from the repository's root, or packages. */
const imports = new Map(
  readdirSync(ROOT, { recursive: true, encoding: 'utf8' })
    .filter((name) => name.endsWith('.ts'))
    .map((name) => {
      const file = posix.join(ROOT, name.replaceAll('\\', '/'));
      const sources = [...readFileSync(file, 'utf8').matchAll(/ from '([^']+)';/g)].map(
        ([, source]) => (source.startsWith('.') ? posix.join(file, '..', `${source}.ts`) : source),
      );
      return [file, sources];
    }),
);

const importersOf = (text) =>
  [...imports.keys()].filter((file) => imports.get(file).some((source) => source.includes(text)));

test('physics has no import cycle', () => {
  const left = new Set(imports.keys());
  const isLeaf = (file) => !imports.get(file).some((source) => left.has(source));
  for (let leaf; (leaf = [...left].find(isLeaf));) left.delete(leaf);

  expect(importersOf('contact-graph').length).toBeGreaterThan(5);
  expect([...left]).toEqual([]);
});

test('only the adapter knows Rapier, and only the system knows the adapter', () => {
  const isOutside = (file) => !file.startsWith(`${ROOT}/rapier/`);
  expect(importersOf('@dimforge').filter(isOutside)).toEqual([]);
  expect(importersOf(`${ROOT}/rapier/`).filter(isOutside)).toEqual([`${ROOT}/system.ts`]);
});
