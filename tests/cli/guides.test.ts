import { spawnSync } from 'node:child_process';
import { cpSync } from 'node:fs';
import { join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { blocksIn } from '../support/docs';
import { copyProject, driftwing, succeed, userEnvironment } from '../support/project-copy';

function startProject() {
  const project = copyProject();
  onTestFinished(project.remove);
  const options = { cwd: project.folder, env: userEnvironment, encoding: 'utf8' };
  return {
    ...project,
    tool: (path, ...args) =>
      succeed(spawnSync(process.execPath, [`node_modules/${path}`, ...args], options)),
    saveExamples(page) {
      for (const { path, code } of blocksIn(page)) if (path) project.write(path, code);
    },
    fly(xml, seconds) {
      const args = ['run', project.write('levels/case.xml', xml), '--seconds', seconds, '--json'];
      return JSON.parse(succeed(driftwing(args, { bin: project.bin, cwd: project.folder })));
    },
  };
}

test("the guide's controller passes the guide's test", () => {
  const project = startProject();
  project.saveExamples('docs/controllers.md');
  expect(project.tool('vitest/vitest.mjs', 'run', 'bumper')).toMatch(/1 passed/);
});

test("the guides' feature, goal and action need only a line in src/game.ts", () => {
  const project = startProject();
  project.saveExamples('docs/features.md');
  project.saveExamples('docs/missions.md');
  const game = project.read('src/game.ts').replace('features: [', '$&fuel,');
  project.write('src/game.ts', `import { fuel } from './fuel';\n${game}`);

  // A tank of 20 N·s takes 2 kg to 10 m/s, give or take a tick of thrust.
  const level = (steps) => `<level player="ship"><PhysicsModel name="ball" mass="2"/>
    <CruiseController name="cruise" speed="100" maxForce="10"/>
    <PhysicsEntity name="ship" physicsModel="ball" controller="cruise"><Tank impulse="20"/></PhysicsEntity>
    <Mission>${steps}<Elapsed seconds="5"/></Mission></level>`;
  const speedAfter = (steps) => project.fly(level(steps), 60).entities.ship.velocity[0];
  expect(speedAfter('')).toBeCloseTo(10, 0);
  expect(speedAfter('<Elapsed seconds="3"/><Refuel/>')).toBeCloseTo(20, 0);
  expect(speedAfter('<Faster speed="4"/><Halt/>')).toBeCloseTo(6, 0);
});

test('code in the places and with the imports that 0.1.0 showed still works', () => {
  const project = startProject();
  project.write(
    'src/controllers/old.ts',
    `import { addForce, teleport } from '../components/body';
    import { Collision } from '../components/collider';
    import { Explosion } from '../components/effect-events';
    import { defineController } from '../ecs';
    import { cos } from '../math/scalar';
    import { vec3 } from '../math/vector';
    import { gravityAt } from '../physics/gravity';
    import { rayCast } from '../physics/queries';
    import { takeHelm, withLimits } from '../steering';
    export const others = [teleport, Collision, Explosion, gravityAt, rayCast, takeHelm, withLimits];
    export default defineController({
      tag: 'Old',
      doc: 'Pushes.',
      update: (world, ship) => addForce(world, ship, vec3.fromValues(cos(0), 0, 0)),
    });`,
  );
  const goal = (tag, imports) => `${imports}
    export const ${tag} = defineCondition({
      tag: '${tag}',
      doc: 'Is met at once.',
      fields: { entity: ACTOR },
      begin: () => ({ judge: () => 'met' }),
    });`;
  const goals = 'src/gameplay/missions/goals';
  project.write(
    `${goals}/a.ts`,
    goal('A', "import { ACTOR, defineCondition } from '../../conditions';"),
  );
  project.write(`${goals}/b.ts`, goal('B', "import { ACTOR, defineCondition } from 'driftwing';"));

  const level = `<level player="ship"><PhysicsModel name="ball"/><Old name="old"/>
    <PhysicsEntity name="ship" physicsModel="ball" controller="old"/>
    <Mission><A/><B/><Elapsed seconds="2"/></Mission></level>`;
  const { outcome, entities } = project.fly(level, 5);
  expect(outcome).toBe('win');
  expect(entities.ship.velocity[0]).toBeCloseTo(2, 1);

  cpSync('tests/support', join(project.folder, 'tests/support'), { recursive: true });
  project.write(
    'tests/old.test.ts',
    `import { expect, test } from 'vitest';
    import { fly } from './support/flight';
    test('flies', async () => expect((await fly(\`${level}\`, 5)).outcome).toBe('win'));`,
  );
  expect(project.tool('vitest/vitest.mjs', 'run', 'old')).toMatch(/1 passed/);
  expect(project.tool('typescript/bin/tsc')).toBe('');
});
