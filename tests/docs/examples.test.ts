import { spawnSync } from 'node:child_process';
import { existsSync, mkdirSync, readFileSync, symlinkSync } from 'node:fs';
import { dirname, join, resolve } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { blocksIn, PAGES } from '../support/docs';
import { makeScratchFolder } from '../support/project-copy';

/** What the type checker must take, and what it must refuse. */
const TYPES = `import { Collision, FlightController, Health, type Entity, type World } from 'driftwing';
export function update(world: World, me: Entity): unknown[] {
  const [{ other }] = world.events(Collision, me);
  world.destroy(other);
  world.get(me, FlightController).maxSpeed = world.get(other, Health).points;
  world.controllers.find(me, FlightController)[0].self.throttle = 1;
  return [
    // @ts-expect-error
    other === me,
    // @ts-expect-error
    [...world.query(Health)].some((each) => each === world.player),
    // @ts-expect-error
    world.query(Health).filter((each) => each !== world.player),
    // @ts-expect-error
    world.query(Health).includes(other),
  ];
}`;

test('every TypeScript example compiles, as a game would import the engine', () => {
  const { folder, write, remove } = makeScratchFolder();
  onTestFinished(remove);
  // The API reference shows signatures, which come from the source itself.
  const files = PAGES.filter((page) => page !== 'docs/api.md').flatMap((page) =>
    blocksIn(page)
      .filter(({ language }) => ['ts', 'typescript'].includes(language))
      .map(({ code, path }, index) => write(join(page, path ?? `example-${index}.ts`), code)),
  );
  expect(files.length).toBeGreaterThan(10);
  files.push(write('types.ts', TYPES));

  mkdirSync(join(folder, 'node_modules'));
  symlinkSync(resolve('.'), join(folder, 'node_modules/driftwing'), 'junction');
  for (const name of ['@types', 'vite', 'vitest']) {
    symlinkSync(resolve('node_modules', name), join(folder, 'node_modules', name), 'junction');
  }
  write('tsconfig.json', JSON.stringify({ extends: resolve('tsconfig.json'), files, include: [] }));

  const tsc = ['node_modules/typescript/bin/tsc', '--project', folder];
  const { status, stdout } = spawnSync(process.execPath, tsc, { encoding: 'utf8' });
  expect({ status, stdout }).toEqual({ status: 0, stdout: '' });
});

function anchorsOf(page) {
  const headings = readFileSync(page, 'utf8').matchAll(/^#+ (.*)$/gm);
  return [...headings].map(([, text]) =>
    text
      .toLowerCase()
      .replace(/[^\w -]/g, '')
      .replaceAll(' ', '-'),
  );
}

test.each(PAGES)('the links in %s lead somewhere', (page) => {
  const links = [...readFileSync(page, 'utf8').matchAll(/\]\((?!https:)([^)#]*)#?([^)]*)\)/g)];
  const broken = links.filter(([, file, anchor]) => {
    const target = file ? join(dirname(page), file) : page;
    return !existsSync(target) || (anchor && !anchorsOf(target).includes(anchor));
  });
  expect(broken.map(([link]) => link)).toEqual([]);
});
