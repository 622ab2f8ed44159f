import { spawnSync } from 'node:child_process';
import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { parseXml } from '@rgrove/parse-xml';
import { afterAll, describe, expect, test } from 'vitest';
import { copyProject, driftwing, makeScratchFolder, OWN_BIN } from '../support/project-copy';

const scratch = makeScratchFolder();
afterAll(scratch.remove);

const SHIP = `<level>
  <PhysicsModel name="m"/>
  <MotorController name="keys"><Motor key="W" force="6 0 0"/></MotorController>
  <PhysicsEntity name="&lt;b&gt; &amp; co" physicsModel="m" controller="keys"/>
  <PhysicsEntity name="rock" physicsModel="m" position="6 0 0"/>
</level>`;
const ship = scratch.write('my levels/ship.xml', SHIP);
scratch.write('bad.xml', '<level>\n  <PhysicsModel name="m" mas="2"/>\n</level>');

const linesOf = ({ stdout }) =>
  stdout
    .trim()
    .split('\n')
    .map((line) => JSON.parse(line));

test('check passes a good level, and places the errors of a bad one', () => {
  expect(driftwing(['check', ship])).toMatchObject({ status: 0, stderr: '' });
  for (const command of ['check', 'run']) {
    const { status, stderr } = driftwing([command, 'bad.xml'], { cwd: scratch.folder });
    expect(status).toBe(1);
    expect(stderr).toMatch(/^bad\.xml:2:26: error: .*mass/m);
  }
});

test.each([
  [[], 2, /name a command/],
  [['fly'], 2, /no command "fly"/],
  [['run'], 2, /FILE is missing/],
  [['run', ship, '--seconds', 'soon'], 2, /--seconds.*"soon"/],
  [['run', ship, '--hold', 'Spcae'], 2, /"Spcae" is not a key/],
  [['run', ship, '--fast'], 2, /--fast/],
  [['check', 'nowhere.xml'], 1, /nowhere\.xml/],
  [['check', 'levels'], 1, /folder/],
  [['play', 'nowhere.xml'], 1, /nowhere\.xml/],
  [['replay', ship], 1, /not a recording of a flight/],
])('%j exits %i with a plain message', (args, exitCode, message) => {
  const { status, stderr } = driftwing(args);
  expect(status).toBe(exitCode);
  expect(stderr).toMatch(message);
  expect(stderr).not.toMatch(/\n\s+at /);
});

test('run reports at each multiple of --every, with each event once', () => {
  const lines = linesOf(
    driftwing(['run', ship, '--seconds', 2, '--every', 0.5, '--hold', 'W', '--json']),
  );
  expect(lines.map(({ time }) => time)).toEqual([0.5, 1, 1.5, 2]);
  // The gap of 4 m closes at 6 m/s² after 1.15 s.
  expect(lines.slice(0, 3).map(({ events }) => events.length)).toEqual([0, 0, 1]);
});

test('a recorded run replays to the same report, and fails once the level has changed', () => {
  const level = scratch.write('recorded.xml', SHIP);
  const out = join(scratch.folder, 'run.flight.json');
  const run = driftwing([
    'run',
    level,
    '--seconds',
    3,
    '--hold',
    'KeyW',
    '--record',
    out,
    '--json',
  ]);
  expect(driftwing(['replay', out, '--json'])).toMatchObject({
    status: 0,
    stdout: run.stdout,
    stderr: '',
  });

  scratch.write('recorded.xml', SHIP.replace('6 0 0', '7 0 0'));
  const { status, stderr } = driftwing(['replay', out]);
  expect(status).toBe(1);
  expect(stderr).toMatch(/level has changed.*tick 1 /);
});

test('a plot is well-formed, and shows names as text', () => {
  const out = join(scratch.folder, 'plot.svg');
  driftwing(['run', ship, '--seconds', 1.5, '--hold', 'W', '--plot', out]);
  const svg = readFileSync(out, 'utf8');
  expect(parseXml(svg).root.text).toContain('<b> & co');
  // Two views of two paths and one collision.
  expect([svg.match(/class="path"/g).length, svg.match(/class="collision"/g).length]).toEqual([
    4, 2,
  ]);
});

test('an eighth of the most entities, from nested prefabs, run in an eighth of a 1 GB heap', () => {
  const row = (tag, prefab, axis) =>
    Array.from(
      { length: 62 },
      (_, i) => `<${tag} prefab="${prefab}" position.${axis}="${4 * i}"/>`,
    ).join('');
  const path = scratch.write(
    'nested.xml',
    `<level>
    <PhysicsModel name="m" type="static"/><Prefab name="ball" physicsModel="m"><Health/></Prefab>
    <Prefab name="row">${row('PhysicsEntity', 'ball', 'x')}</Prefab>
    <Prefab name="sheet">${row('Entity', 'row', 'y')}</Prefab>
    ${row('Entity', 'sheet', 'z')}
  </level>`,
  );
  // Bundling needs more than that, so it is done first.
  driftwing(['help']);
  const args = ['--max-old-space-size=128', OWN_BIN, 'run', path, '--seconds', '0.02', '--json'];
  const [report] = linesOf(spawnSync(process.execPath, args, { encoding: 'utf8' }));
  expect(report.entityCount).toBe(62 + 62 ** 2 + 62 ** 3);
});

describe('check --fly', () => {
  const course = (steering, obstacle = '') => `<level>
    <PhysicsModel name="m" drag="1" angularDrag="5"/>
    <TargetController name="t" maxForce="35" maxTorque="5" steering="${steering}">
      <Target position="50 0 0"/>
      <Target position="200 0 0"/>
    </TargetController>
    <PhysicsEntity name="drone" physicsModel="m" controller="t"/>${obstacle}
  </level>`;

  test('gives the time that a route took', () => {
    const { status, stdout } = driftwing([
      'check',
      '--fly',
      scratch.write('open.xml', course('autopilot')),
    ]);
    expect(status).toBe(0);
    expect(stdout).toMatch(/"drone" reached every target in \d+\.\d s/);
  });

  test('places a missed target and a stuck ship at their lines', () => {
    const wall = `<PhysicsModel name="wall" type="static" restitution="0"><Box size="2 500 500"/></PhysicsModel>
      <PhysicsEntity physicsModel="wall" position="100 0 0"/>`;
    const path = scratch.write('walled.xml', course('simple', wall));
    const { status, stderr } = driftwing(['check', '--fly', '--seconds', 40, path]);
    expect(status).toBe(1);
    expect(stderr).toMatch(/:5:\d+: error: "drone" never reached this target in 40\.0 s/);
    expect(stderr).toContain('\n  <Target position="200 0 0"/>\n  ^\n');
    expect(stderr).toMatch(/:7:\d+: error: "drone" is stuck/);
  });

  test('places a ship with no name at its controller', () => {
    const bodiless = course('autopilot', '<Entity controller="t"/>');
    const { stderr } = driftwing([
      'check',
      '--fly',
      '--seconds',
      1,
      scratch.write('nameless.xml', bodiless),
    ]);
    expect(stderr).toMatch(/:3:5: error: .*has no RigidBody/);
  });

  test('places a goal that is not met', () => {
    const mission =
      '<Mission>\n<Reach position="0 0 900" radius="5" within="2"/></Mission></level>';
    const { status, stderr } = driftwing([
      'check',
      '--fly',
      scratch.write('goal.xml', SHIP.replace('</level>', mission)),
    ]);
    expect(status).toBe(1);
    expect(stderr).toMatch(/:7:1: error: after 2\.0 s/);
  });
});

describe('in a copy of the project', () => {
  const project = copyProject();
  const inCopy = (args) => driftwing(args, { bin: project.bin, cwd: project.folder });
  const cruise = readFileSync('src/controllers/cruise.ts', 'utf8');
  const level = project.write(
    'coast.xml',
    '<level><PhysicsModel name="m"/><Coast name="c" speed="3"/><PhysicsEntity name="s" physicsModel="m" controller="c"/></level>',
  );
  afterAll(project.remove);

  test('a new controller file is a new tag', () => {
    expect(driftwing(['check', level]).status).toBe(1);
    project.write('src/controllers/coast.ts', cruise.replace('CruiseController', 'Coast'));
    const [{ entities }] = linesOf(inCopy(['run', level, '--seconds', 1, '--json']));
    expect(entities.s.velocity[0]).toBeGreaterThanOrEqual(3);
  });

  test.each([
    [
      'keeps the tag of the one it was copied from',
      cruise,
      /coast\.ts.*cruise\.ts.*CruiseController/,
    ],
    ['does not parse', 'export default {', /coast\.ts/],
    [
      'throws',
      cruise.replace('CruiseController', 'Coast').replace('if (', 'if (self.x && '),
      /Coast on "s"/,
    ],
  ])('a controller that %s is named, with no stack trace', (_, source, message) => {
    project.write('src/controllers/coast.ts', source);
    const { status, stderr } = inCopy(['run', level, '--seconds', 1]);
    expect(status).toBe(1);
    expect(stderr).toMatch(message);
    expect(stderr).not.toMatch(/\n\s+at /);
  });

  test('a start level that is missing stops the build', () => {
    project.write('src/controllers/coast.ts', '');
    const game = project.read('src/game.ts');
    project.write('src/game.ts', game.replace("start: 'space'", "start: 'spcae'"));
    const { status, stderr } = inCopy(['build']);
    project.write('src/game.ts', game);
    expect(status).toBe(1);
    expect(stderr).toMatch(/src\/game\.ts: start is "spcae".*, space/);
  });

  test('a bad level stops the build before anything is written', () => {
    project.write('src/controllers/coast.ts', '');
    project.write('levels/broken.xml', '<level><Entty/></level>');
    const { status, stderr } = inCopy(['build']);
    expect(status).toBe(1);
    expect(stderr).toMatch(/levels\/broken\.xml:1:8: error/);
    expect(existsSync(join(project.folder, 'dist'))).toBe(false);
  });
});
