/** Mistakes in a game's own code are reported at their file and line, with no stack trace. */
import { afterAll, beforeEach, expect, test } from 'vitest';
import { copyProject, driftwing } from '../support/project-copy';

const project = copyProject();
const game = project.read('src/game.ts');
afterAll(project.remove);
beforeEach(() => {
  project.write('src/game.ts', game);
  project.write('src/controllers/slip.ts', '');
});

project.write(
  'slip.xml',
  `<level><PhysicsModel name="m"/><Slip name="c"/>
    <PhysicsEntity name="ship" physicsModel="m" controller="c"/></level>`,
);

/** `top` is line 5 and `update` line 8. The types above them would shift a careless count. */
function writeController({ top = '', update = '', start = 'export default' }) {
  project.write(
    'src/controllers/slip.ts',
    `import { addForce, defineController } from 'driftwing';
    interface Unused {
      a: number;
    }
    ${top}
    ${start} defineController({ tag: 'Slip', doc: 'A mistake.',
      update(world, me) {
        ${update}
      },
    });`,
  );
}

function failureOf(...args) {
  const { status, stderr } = driftwing(args, { bin: project.bin, cwd: project.folder });
  expect(status).toBe(1);
  expect(stderr).not.toMatch(/\n\s+at /);
  return stderr;
}

test.each([
  [{ update: 'addForce(world, me, [NaN, 0, 0]);' }, /slip\.ts:8:9: Slip on "ship".*NaN/],
  [{ top: "throw new Error('too soon');" }, /slip\.ts:5:11: too soon/],
  [{ top: 'number({});' }, /slip\.ts:5:5: number is not defined/],
  [{ top: 'document.title = "";' }, /slip\.ts:5:5: .*belongs in a feature's page/],
  [{ top: "import './nope';" }, /slip\.ts:5:12: .*nope/],
  [{ top: "import 'nope';" }, /slip\.ts:5:12: there is no package "nope"/],
  [{ top: "import { nope } from 'driftwing'; nope();" }, /slip\.ts:5:14: "nope" is not exported/],
  [{ top: 'const speed = ;' }, /slip\.ts:5:19: Unexpected token/],
  [{ start: '' }, /"Slip"; src\/controllers\/slip\.ts:6 declares it, but does not export it/],
])('%j', (parts, message) => {
  writeController(parts);
  expect(failureOf('run', 'slip.xml', '--seconds', 1)).toMatch(message);
});

test('run, replay and check --fly place a throw in update alike', () => {
  writeController({ update: 'world.missing.field = 1;' });
  for (const args of [
    ['run', 'slip.xml', '--seconds', 1, '--record', 'slip.json'],
    ['replay', 'slip.json'],
    ['check', '--fly', 'slip.xml'],
  ]) {
    expect(failureOf(...args)).toMatch(/ src\/controllers\/slip\.ts:8:\d+: Slip on "ship"/);
  }
});

test("a throw in a feature's system is placed, and so is a bad import in its page", () => {
  project.write(
    'src/mine/index.ts',
    `import { defineFeature } from 'driftwing';
    export const mine = defineFeature({ name: 'mine', page: () => import('./page'),
      systems: [{ name: 'mine', update() { throw new Error('oops'); } }],
    });`,
  );
  project.write(
    'src/mine/page.ts',
    "type A = 1;\nimport { nope } from 'driftwing/page';\nexport default nope;",
  );
  project.write(
    'src/game.ts',
    `import { mine } from './mine';\n${game.replace('features: [', 'features: [mine,')}`,
  );
  expect(failureOf('run', 'levels/docking.xml')).toMatch(/src\/mine\/index\.ts:3:\d+: .*oops/);
  expect(failureOf('build')).toMatch(/src\/mine\/page\.ts:2:10: "nope" is not exported/);
});
